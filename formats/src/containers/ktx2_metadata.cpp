#include "containers/ktx2_metadata.hpp"

#include <map>

#include "formats/cells_text.hpp"
#include "io/bytes.hpp"
#include "pixels/codecs.hpp"

namespace sunbake::formats {
namespace {

struct DescriptorHeader {
  std::uint32_t total_size = 0;
  std::uint32_t vendor_and_type = 0;
  std::uint16_t version = 2;
  std::uint16_t block_size = 0;
  std::uint8_t model = 0;
  std::uint8_t primaries = 1;  // BT.709
  std::uint8_t transfer = 0;
  std::uint8_t flags = 0;
  std::array<std::uint8_t, 4> block_extent_less_one{};
  std::array<std::uint8_t, 8> plane_bytes{};
};

struct DescriptorSample {
  std::uint16_t first_bit = 0;
  std::uint8_t bits_less_one = 0;
  std::uint8_t channel = 0;
  std::uint32_t position = 0;
  std::uint32_t lower = 0;
  std::uint32_t upper = 0;
};

enum Transfer : std::uint8_t { linear_transfer = 1, srgb_transfer = 2 };
enum ChannelFlags : std::uint8_t { stays_linear = 0x10, signed_float = 0xC0 };
constexpr std::uint8_t premultiplied_flag = 1;

constexpr std::string_view orientation_key = "KTXorientation";
constexpr std::string_view swizzle_key = "KTXswizzle";
constexpr std::string_view writer_key = "KTXwriter";
constexpr std::string_view alpha_key = "sunbake.alpha";
constexpr std::string_view cells_key = "sunbake.cells";
constexpr std::string_view colour_space_key = "sunbake.colourSpace";
constexpr std::string_view record_key = "sunbake.record";
constexpr std::string_view source_size_key = "sunbake.sourceSize";
constexpr std::string_view version_key = "sunbake.version";
constexpr std::string_view keys_version = "1";
constexpr std::string_view top_row_first = "rd";
constexpr std::string_view bottom_row_first = "ru";

DescriptorSample describe_sample(const KhronosSample& sample, int first_bit,
                                 const TextureInfo& info) {
  DescriptorSample described{.first_bit = static_cast<std::uint16_t>(first_bit),
                             .bits_less_one = static_cast<std::uint8_t>(sample.bits - 1),
                             .channel = sample.channel,
                             .upper = 0xFFFFFFFF >> std::max(0, 32 - sample.bits)};
  if (sample.channel == KhronosSample::alpha && is_srgb_encoded(info)) {
    described.channel |= stays_linear;
  }
  if (traits_of(info.pixel).is_float) {
    described.channel |= signed_float;
    described.lower = std::bit_cast<std::uint32_t>(-1.0F);
    described.upper = std::bit_cast<std::uint32_t>(1.0F);
  }
  return described;
}

/// Each key's value, up to its first NUL.
std::map<std::string_view, std::string_view> split_keys(std::span<const std::byte> keys) {
  std::map<std::string_view, std::string_view> values;
  for (Cursor cursor(keys); cursor.remaining() > 0;) {
    const auto length = cursor.read<std::uint32_t>();
    const std::string_view entry = text_of(cursor.take(length));
    cursor.take(std::min<std::size_t>(round_up(length, 4) - length, cursor.remaining()));
    const std::size_t key_end = entry.find('\0');
    if (key_end == entry.npos) throw Error("damaged KTX2: a key has no end");
    const std::string_view value = entry.substr(key_end + 1);
    values[entry.substr(0, key_end)] = value.substr(0, value.find('\0'));
  }
  return values;
}

}  // namespace

Bytes make_ktx2_descriptor(const TextureInfo& info) {
  const Codec& codec = codec_of(info.pixel);
  const std::size_t size =
      sizeof(DescriptorHeader) + codec.khronos_samples.size() * sizeof(DescriptorSample);
  const auto extent = static_cast<std::uint8_t>(codec.traits.block_side - 1);
  Bytes descriptor;
  append_value(
      descriptor,
      DescriptorHeader{
          .total_size = static_cast<std::uint32_t>(size),
          .block_size = static_cast<std::uint16_t>(size - sizeof(std::uint32_t)),
          .model = codec.khronos_model,
          .transfer = is_srgb_encoded(info) ? srgb_transfer : linear_transfer,
          .flags = info.alpha == AlphaMode::premultiplied ? premultiplied_flag : std::uint8_t{0},
          .block_extent_less_one = {extent, extent},
          .plane_bytes = {static_cast<std::uint8_t>(byte_count({1, 1}, info.pixel))}});
  int first_bit = 0;
  for (const KhronosSample& sample : codec.khronos_samples) {
    append_value(descriptor, describe_sample(sample, first_bit, info));
    first_bit += sample.bits;
  }
  return descriptor;
}

Bytes make_ktx2_keys(const TextureInfo& info) {
  std::map<std::string_view, std::string> sorted{
      {orientation_key, std::string(info.flipped ? bottom_row_first : top_row_first)},
      {writer_key, "sunbake " + std::string(version())},
      {version_key, std::string(keys_version)}};
  if (info.source_size) sorted[source_size_key] = to_text(*info.source_size);
  if (!info.cells.empty()) sorted[cells_key] = cells_text(info);
  if (!info.record.empty()) sorted[record_key] = info.record;
  // These only where the descriptor has no way to say it.
  if (info.alpha == AlphaMode::opaque) sorted[alpha_key] = "opaque";
  if (info.alpha == AlphaMode::separate) sorted[alpha_key] = "separate";
  if (info.colour_space == ColourSpace::srgb && !is_srgb_encoded(info)) {
    sorted[colour_space_key] = "srgb";
  }

  Bytes keys;
  for (const auto& [key, value] : sorted) {
    append_value(keys, static_cast<std::uint32_t>(key.size() + 1 + value.size() + 1));
    for (const std::string_view text : {key, std::string_view(value)}) {
      append(keys, bytes_of(text));
      append_value(keys, '\0');
    }
    keys.resize(round_up(keys.size(), 4));
  }
  return keys;
}

Origin origin_in_keys(std::span<const std::byte> keys) {
  auto values = split_keys(keys);
  // A tool that converts the file keeps our keys, and signs it.
  if (!values[writer_key].starts_with("sunbake ")) return {};
  return {std::string(values[record_key]),
          values[record_key].empty() && values.contains(source_size_key)};
}

std::string read_ktx2_metadata(std::span<const std::byte> descriptor,
                               std::span<const std::byte> keys, TextureInfo& info) {
  const bool premultiplied =
      (Cursor(descriptor).read<DescriptorHeader>().flags & premultiplied_flag) != 0;
  info.alpha = premultiplied ? AlphaMode::premultiplied : AlphaMode::straight;

  const auto values = split_keys(keys);
  const auto value_of = [&](std::string_view key) {
    const auto found = values.find(key);
    return found == values.end() ? std::nullopt : std::optional(found->second);
  };
  if (value_of(version_key).value_or(keys_version) != keys_version) {
    throw Error("a later release of sunbake wrote this file; upgrade, or bake it again");
  }
  const std::string_view orientation = value_of(orientation_key).value_or(top_row_first);
  info.flipped = orientation.starts_with(bottom_row_first);
  if (!info.flipped && !orientation.starts_with(top_row_first)) {
    throw Error("a KTX2 that is stored mirrored is not supported");
  }
  if (value_of(alpha_key) == "opaque") info.alpha = AlphaMode::opaque;
  if (value_of(alpha_key) == "separate") info.alpha = AlphaMode::separate;
  if (value_of(colour_space_key) == "srgb") info.colour_space = ColourSpace::srgb;
  if (const auto text = value_of(source_size_key)) info.source_size = parse_source_size(*text);
  if (const auto text = value_of(cells_key)) info.cells = parse_cells(*text, info.source_size);
  info.record = origin_in_keys(keys).record;
  const std::string_view swizzle = value_of(swizzle_key).value_or("");
  return std::string(swizzle == "rgba" ? "" : swizzle);
}

}  // namespace sunbake::formats
