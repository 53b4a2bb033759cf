#include "containers/dds_header.hpp"
#include "containers/levels.hpp"
#include "containers/trailer.hpp"
#include "pixels/codecs.hpp"

namespace sunbake::formats {
namespace {

using namespace dds;

PixelHeader masks_of(TexelOrder order) {
  PixelHeader pixel{.flags = has_masks,
                    .bits = static_cast<std::uint32_t>(8 * texel_bytes(order)),
                    .masks = {0xFF0000, 0xFF00, 0xFF}};
  if (order == TexelOrder::rgba) std::swap(pixel.masks[0], pixel.masks[2]);
  if (pixel.bits <= 16) pixel = {.flags = is_grey, .bits = pixel.bits, .masks = {0xFF}};
  if (order == TexelOrder::alpha)
    return {.flags = is_alpha_alone, .bits = 8, .masks = {0, 0, 0, 0xFF}};
  if (has_alpha(order)) {
    pixel.flags |= has_alpha_mask;
    pixel.masks[alpha_channel] = 0xFFU << (pixel.bits - 8);
  }
  return pixel;
}

PixelHeader four_cc_of(const TextureInfo& info, std::string_view wanted) {
  PixelHeader pixel{.flags = has_four_cc};
  wanted.copy(pixel.four_cc.data(), sizeof(FourCc));
  const bool suits = dxgi_of(pixel.four_cc) == gpu_format(info).dxgi &&
                     (!is_premultiplied(pixel.four_cc) || info.alpha == AlphaMode::premultiplied ||
                      info.alpha == AlphaMode::opaque);
  if (suits || pixel.four_cc == dx10_four_cc) return pixel;
  pixel.four_cc = dx10_four_cc;
  if (!is_srgb_encoded(info))
    codec_of(info.pixel).four_cc.copy(pixel.four_cc.data(), sizeof(FourCc));
  return pixel;
}

/// Direct3D 9 gives the number of a format that has no name.
std::string legacy_four_cc(PixelFormat pixel, const std::string& wanted) {
  constexpr char half_floats = 113;
  constexpr char words = 36;
  if (pixel == PixelFormat::rgba16f) return {half_floats};
  if (pixel == PixelFormat::rgba16) return {words};
  return wanted.starts_with("DXT") ? wanted : "";
}

Note note_of(const TextureInfo& info) {
  Note note{.mark = note_mark,
            .holds_linear_light = info.colour_space == ColourSpace::srgb && !is_srgb_encoded(info),
            .version = 1};
  for (const auto& [mode, stored] : alpha_codes) {
    if (mode == info.alpha) note.alpha = stored;
  }
  return note;
}

}  // namespace

std::optional<Layout> dds_layout(const TextureInfo& whole, const WriteOptions& options) {
  using enum TexelOrder;
  const bool is_legacy = options.legacy_header && whole.pixel != PixelFormat::bc7;
  TextureInfo info = whole;
  if (is_legacy && is_srgb_encoded(info)) info.colour_space = ColourSpace::stored;
  const bool masked = info.pixel == PixelFormat::rgba8 && info.colour_space == ColourSpace::stored;
  Layout layout{.order = masked ? choose_order(options, info.alpha,
                                               {bgra, bgrx, bgr, rgba, grey, grey_alpha, alpha})
                                : rgba};
  const auto stored_bytes = [&](Size size) {
    return reordered_size(byte_count(size, info.pixel), layout.order);
  };

  const bool blocks = traits_of(info.pixel).block_side > 1;
  const bool mips = info.levels > 1;
  const Header header{
      .flags = required_fields | (blocks ? has_level_size : has_pitch) |
               (mips ? std::uint32_t{has_level_count} : 0),
      .height = static_cast<std::uint32_t>(info.size.height),
      .width = static_cast<std::uint32_t>(info.size.width),
      .pitch_or_level_size =
          static_cast<std::uint32_t>(stored_bytes(blocks ? info.size : Size{info.size.width, 1})),
      .levels = static_cast<std::uint32_t>(info.levels),
      .note = masked ? Note() : note_of(info),
      .pixel = masked ? masks_of(layout.order)
                      : four_cc_of(info, is_legacy ? legacy_four_cc(info.pixel, options.four_cc)
                                                   : options.four_cc),
      .caps = caps_texture | (mips ? caps_mip_chain : 0)};
  append(layout.header, bytes_of(dds_signature));
  append_value(layout.header, header);
  if (header.pixel.four_cc == dx10_four_cc)
    append_value(layout.header, Dx10Header{.format = gpu_format(info).dxgi});

  layout.file_size = layout.header.size();
  for (int level = 0; level < info.levels; ++level) {
    layout.level_offsets.push_back(layout.file_size);
    layout.file_size += stored_bytes(level_size(info.size, level));
  }
  layout.footer = make_trailer(info.record);
  layout.file_size += layout.footer.size();
  return layout;
}

}  // namespace sunbake::formats
