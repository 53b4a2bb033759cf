// The OpenImageIO module. It works on bytes in memory, so that files are opened, named in messages
// and replaced in one way for every format.
#include <OpenImageIO/imageio.h>

#include <algorithm>
#include <cstring>

#include "formats/platform/file.hpp"
#include "io/input.hpp"
#include "oiio_module.hpp"

namespace sunbake::formats {
namespace {

using OIIO::ImageSpec;
using OIIO::TypeDesc;

constexpr int tile_side = 64;

/// Still pictures only: left to itself, OpenImageIO would also offer the bytes to FFmpeg.
constexpr std::array readable_formats{"tiff", "openexr", "hdr", "dds", "psd",      "webp", "pnm",
                                      "ico",  "sgi",     "dpx", "iff", "jpeg2000", "heif"};

/// EXR's own convention is premultiplied, and it has no standard way to say otherwise.
constexpr const char* alpha_attribute = "sunbake:alpha";

/// In the description, which TIFF keeps too. Other programs' "oiio:ColorSpace" is often a guess, so
/// only these words tell that linear light was kept.
constexpr const char* description_attribute = "ImageDescription";
constexpr std::string_view srgb_description = "sunbake.colourSpace=srgb";
constexpr std::string_view stored_description = "sunbake.colourSpace=stored";
/// Follows them. A description that lacks it marks a bake of 1.0 or 1.1.
constexpr const char* description_end = ";";

/// The caller decides how many threads work.
void configure_once() {
  [[maybe_unused]] static const bool done =
      OIIO::attribute("threads", 1) && OIIO::attribute("exr_threads", -1);
}

std::string first_line(const std::string& text) {
  return text.substr(0, text.find('\n'));
}

Error damaged(const OIIO::ImageInput& input) {
  input.geterror();  // it would name the file in memory
  return Error{std::string("this ") + input.format_name() +
               " file is damaged, cut short or of a kind that is not supported"};
}

TypeDesc type_of(Sample sample) {
  constexpr std::array types{TypeDesc::UINT8, TypeDesc::UINT16, TypeDesc::HALF, TypeDesc::FLOAT};
  return types.at(static_cast<std::size_t>(sample));
}

Sample sample_for(const ImageSpec& spec) {
  if (spec.format == TypeDesc::UINT8) return Sample::uint8;
  if (spec.format == TypeDesc::HALF) return Sample::half;
  return spec.format.is_floating_point() ? Sample::single : Sample::uint16;
}

/// Which of a file's channels give red, green, blue and alpha; -1 if none does.
std::array<int, 4> channel_sources(const ImageSpec& spec) {
  const bool grey = spec.nchannels < 3;
  int alpha = spec.alpha_channel;
  if (spec.nchannels == 1) alpha = -1;
  if (alpha < 0 && spec.nchannels == 2) alpha = 1;
  if (alpha >= spec.nchannels) alpha = -1;
  return {0, grey ? 0 : 1, grey ? 0 : 2, alpha};
}

DeclaredAlpha declared_alpha(const OIIO::ImageInput& input) {
  const ImageSpec& spec = input.spec();
  if (channel_sources(spec)[alpha_channel] < 0) return DeclaredAlpha::none;
  const std::string_view format = input.format_name();
  const bool premultiplied =
      (format == "openexr" && spec.get_string_attribute(alpha_attribute) != "straight") ||
      (format == "tiff" && spec.get_int_attribute("oiio:UnassociatedAlpha") == 0);
  return premultiplied ? DeclaredAlpha::premultiplied : DeclaredAlpha::straight;
}

/// Spreads texels that hold the first `count` channels of a file out to RGBA, in place.
void spread_to_rgba(Bytes& texels, std::size_t area, int count, std::array<int, 4> sources,
                    Sample sample) {
  const std::size_t bytes = texel_bytes(sample) / 4;
  const float full_scale = 1;
  std::array<std::byte, sizeof(float)> opaque{};
  OIIO::convert_pixel_values(TypeDesc::FLOAT, &full_scale, type_of(sample), opaque.data());

  const std::size_t stride = std::max(count, 4) * bytes;
  std::array<std::byte, sizeof(Rgba)> rgba{};
  for (std::size_t texel = 0; texel < area; ++texel) {
    for (int channel = 0; channel < 4; ++channel) {
      const int source = sources[channel];
      std::memcpy(&rgba[channel * bytes],
                  source < 0 ? opaque.data() : &texels[texel * stride + source * bytes], bytes);
    }
    std::memcpy(&texels[texel * 4 * bytes], rgba.data(), 4 * bytes);
  }
  texels.resize(area * 4 * bytes);
}

/// WebP's alpha is straight, but OpenImageIO 2 multiplies by it whatever it is asked.
bool was_multiplied(const OIIO::ImageInput& input) {
  return std::string_view(input.format_name()) == "webp" &&
         input.spec().get_int_attribute("oiio:UnassociatedAlpha") == 0;
}

void divide_by_alpha(Bytes& rgba8) {
  for (std::size_t at = 0; at < rgba8.size(); at += 4) {
    const int alpha = std::to_integer<int>(rgba8[at + alpha_channel]);
    for (int channel = 0; alpha > 0 && channel < alpha_channel; ++channel) {
      std::byte& colour = rgba8[at + channel];
      colour = std::byte(std::min(255, (255 * std::to_integer<int>(colour) + alpha / 2) / alpha));
    }
  }
}

Bytes read_level(OIIO::ImageInput& input, int frame, int level, Size size, Sample sample) {
  const std::array<int, 4> sources = channel_sources(input.spec());
  const int count = std::ranges::max(sources) + 1;
  const std::size_t stride = std::max(count, 4) * type_of(sample).size();
  Bytes texels(size.area() * stride);
  // A file that is cut short may "succeed", but leaves a message.
  if (!input.read_image(frame, level, 0, count, type_of(sample), texels.data(),
                        static_cast<OIIO::stride_t>(stride)) ||
      input.has_error()) {
    throw damaged(input);
  }
  if (sources != std::array{0, 1, 2, 3})
    spread_to_rgba(texels, size.area(), count, sources, sample);
  if (was_multiplied(input)) divide_by_alpha(texels);
  return texels;
}

Storage storage_of(const OIIO::ImageInput& input, const Raster& raster) {
  const std::string_view format = input.format_name();
  Storage storage{
      .pixel = pixel_of(raster.sample),
      .has_mips = input.spec().get_string_attribute("textureformat") == "Plain Texture"};
  if (format == "tiff") storage.container = Container::tx;
  if (format == "openexr") storage.container = Container::exr;
  return storage;
}

/// The further pictures of other formats are layers, or other sizes, as a TIFF's thumbnail is.
int frames_in(OIIO::ImageInput& input) {
  const std::string_view format = input.format_name();
  if (format != "tiff" && format != "webp") return 1;
  const Size first{input.spec().width, input.spec().height};
  std::uint64_t texels = first.area();
  int frames = 1;
  for (; input.seek_subimage(frames, 0); ++frames) {
    const ImageSpec& spec = input.spec();
    const bool is_reduced = (spec.get_int_attribute("tiff:subfiletype") & 1) != 0;
    if (is_reduced) break;
    texels += Size{spec.width, spec.height}.area();
    check_animation(frames + 1, texels, first);
  }
  input.geterror();
  return frames;
}

Raster read_raster(OIIO::ImageInput& input, Purpose purpose, int frame) {
  if (!input.seek_subimage(frame, 0)) throw damaged(input);
  const ImageSpec& spec = input.spec();  // follows the level that was last sought
  if (spec.deep || spec.depth > 1 || spec.nchannels < 1) {
    throw Error("this file holds deep samples or a volume, not one picture");
  }
  Raster raster{.size = checked_size(spec.width, spec.height, purpose),
                .sample = sample_for(spec),
                .alpha = declared_alpha(input)};
  if (std::string(spec.get_string_attribute(description_attribute)).starts_with(srgb_description))
    raster.colour_space = ColourSpace::srgb;
  raster.storage = storage_of(input, raster);
  // A tx that is cut short looks like one with fewer levels.
  const int most_levels = purpose == Purpose::source ? 1 : full_level_count(raster.size);
  for (int level = 0; level < most_levels; ++level) {
    if (level > 0 && !input.seek_subimage(frame, level)) {
      if (raster.storage.has_mips) throw damaged(input);
      break;
    }
    const Size size = level_size(raster.size, level);
    if (Size{spec.width, spec.height} != size) {
      throw Error("level " + std::to_string(level) + " is not " + to_text(size));
    }
    raster.levels.push_back(read_level(input, frame, level, size, raster.sample));
  }
  return raster;
}

/// Gives nothing if no reader opens the bytes.
template <typename Use>
auto with_reader(std::span<const std::byte> bytes, Use use)
    -> std::optional<std::invoke_result_t<Use, OIIO::ImageInput&>> {
  configure_once();
  // Not every OpenImageIO format can work without a path.
  const platform::ScratchFile scratch = platform::make_scratch_file();
  scratch.file.write_at(0, bytes);
  ImageSpec config;
  config.attribute("oiio:UnassociatedAlpha", 1);
  for (const char* format : readable_formats) {
    const auto input = OIIO::ImageInput::create(format);
    OIIO::geterror();  // a build may lack a format; left unread, the message is printed at exit
    if (!input) continue;
    if (ImageSpec spec; input->open(scratch.path.string(), spec, config)) return use(*input);
    input->geterror();
  }
  return std::nullopt;
}

int count_pages(std::span<const std::byte> bytes) {
  return with_reader(bytes, frames_in).value_or(1);
}

std::optional<Raster> decode(std::span<const std::byte> bytes, Purpose purpose, int frame) {
  // With a reader of its own: WebP's cannot seek back once it has passed the last frame.
  const int frames = purpose == Purpose::source ? count_pages(bytes) : 1;
  if (frame >= frames) throw Error("there is no frame " + std::to_string(frame));
  auto raster = with_reader(bytes, [&](auto& input) { return read_raster(input, purpose, frame); });
  if (raster) raster->storage.frames = frames;
  return raster;
}

ImageSpec texture_spec(const TextureInfo& info, int level) {
  const Size size = level_size(info.size, level);
  ImageSpec spec(size.width, size.height, info.alpha == AlphaMode::opaque ? 3 : 4,
                 type_of(sample_of(info.pixel)));
  spec.tile_width = spec.tile_height = tile_side;
  spec.attribute("compression", "zip");
  spec.attribute("tiff:half", 1);
  spec.attribute("DateTime", "");  // otherwise it is the time of writing
  if (info.levels > 1) spec.attribute("textureformat", "Plain Texture");
  const bool srgb = info.colour_space == ColourSpace::srgb;
  spec.attribute(description_attribute,
                 std::string(srgb ? srgb_description : stored_description) + description_end);
  if (srgb)
    spec.attribute("oiio:ColorSpace", info.pixel == PixelFormat::rgba16f ? "linear" : "sRGB");
  spec.attribute("wrapmodes", "clamp,clamp");
  if (info.alpha == AlphaMode::straight || info.alpha == AlphaMode::separate) {
    spec.attribute("oiio:UnassociatedAlpha", 1);
    spec.attribute(alpha_attribute, "straight");
  }
  return spec;
}

/// Tile by tile, since write_image() pads those at the edges with whatever is in memory.
bool write_tiles(OIIO::ImageOutput& output, std::span<const std::byte> texels, std::size_t stride) {
  const ImageSpec& spec = output.spec();
  for (int top = 0; top < spec.height; top += tile_side) {
    for (int left = 0; left < spec.width; left += tile_side) {
      Bytes tile(stride * tile_side * tile_side);
      for (int y = 0; y < std::min(tile_side, spec.height - top); ++y) {
        std::memcpy(&tile[stride * tile_side * y],
                    &texels[stride * spec.width * (top + y) + stride * left],
                    stride * std::min(tile_side, spec.width - left));
      }
      const auto step = static_cast<OIIO::stride_t>(stride);
      if (!output.write_tile(left, top, 0, spec.format, tile.data(), step)) return false;
    }
  }
  return true;
}

Bytes encode(const Texture& texture, Container container) {
  configure_once();
  const TextureInfo& info = texture.info;
  const bool exr = container == Container::exr;
  if (info.levels != 1 && info.levels != full_level_count(info.size)) {
    throw Error("a tx or an EXR holds one level or all of them");
  }
  const platform::ScratchFile scratch = platform::make_scratch_file();
  auto output = OIIO::ImageOutput::create(exr ? "openexr" : "tiff");
  if (!output) throw Error("cannot encode: " + first_line(OIIO::geterror()));

  // TIFF has no mips as such: each level is a further picture.
  const auto next_level =
      exr ? OIIO::ImageOutput::AppendMIPLevel : OIIO::ImageOutput::AppendSubimage;
  bool written = true;
  for (int level = 0; written && level < info.levels; ++level) {
    const auto mode = level == 0 ? OIIO::ImageOutput::Create : next_level;
    written = output->open(scratch.path.string(), texture_spec(info, level), mode) &&
              write_tiles(*output, texture.levels[level], byte_count({1, 1}, info.pixel));
  }
  if (!written || !output->close()) throw Error("cannot encode: " + first_line(output->geterror()));
  output.reset();  // close() leaves a mipmapped EXR unfinished
  return Input(scratch.path).read_all(max_texture_file_size);
}

}  // namespace
}  // namespace sunbake::formats

const sunbake::formats::OiioModule sunbake_oiio_module_3{
    sunbake::formats::decode, sunbake::formats::count_pages, sunbake::formats::encode};
