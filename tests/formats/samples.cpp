#include "formats/samples.hpp"

#include <cmath>

#include "sunbake/pixels.hpp"

namespace sunbake::test {
namespace {

void append(Bytes& file, std::span<const std::byte> more) {
  for (const std::byte byte : more) file.push_back(byte);
}

Bytes counting_bytes(int count, int modulus) {
  Bytes made(count);
  for (int at = 0; at < count; ++at) made[at] = static_cast<std::byte>(at * 37 % modulus);
  return made;
}

}  // namespace

Bytes bytes(std::initializer_list<int> values) {
  Bytes made;
  for (const int value : values) made.push_back(static_cast<std::byte>(value));
  return made;
}

void poke(Bytes& file, std::size_t offset, std::uint64_t value, int width) {
  for (int at = 0; at < width; ++at) file.at(offset + at) = static_cast<std::byte>(value >> 8 * at);
}

Bytes Tga::file() const {
  Bytes made(18);
  poke(made, 1, palette.empty() ? 0 : 1, 1);
  poke(made, 2, type, 1);
  poke(made, 3, palette_first, 2);
  poke(made, 5, palette.empty() ? 0 : palette.size() / ((palette_bits + 7) / 8), 2);
  poke(made, 7, palette_bits, 1);
  poke(made, 12, size.width, 2);
  poke(made, 14, size.height, 2);
  poke(made, 16, bits, 1);
  poke(made, 17, descriptor, 1);
  append(made, palette);
  append(made, texels);
  if (alpha_type >= 0) {
    const std::size_t extension = made.size();
    made.resize(extension + 495 + 8);
    poke(made, extension, 495, 2);
    poke(made, extension + 494, alpha_type, 1);
    poke(made, extension + 495, extension);
    append(made, std::as_bytes(std::span("TRUEVISION-XFILE.")));
  }
  return made;
}

Tga Tga::run_length_encoded() const {
  Tga packed = *this;
  packed.type += 8;
  packed.texels.clear();
  const std::size_t stride = (bits + 7) / 8;
  for (std::size_t texel = 0; texel < texels.size() / stride; ++texel) {
    packed.texels.push_back(static_cast<std::byte>(texel % 2 * 0x80));
    append(packed.texels, std::span(texels).subspan(texel * stride, stride));
  }
  return packed;
}

std::vector<Tga> every_kind_of_tga() {
  std::vector<Tga> kinds;
  const auto add = [&](Tga tga) {
    tga.size = {2, 2};
    if (tga.texels.empty()) tga.texels = counting_bytes(4 * ((tga.bits + 7) / 8), 256);
    kinds.push_back(tga);
    kinds.push_back(tga.run_length_encoded());
  };
  for (const int bits : {8, 16}) add({.type = 3, .bits = bits});
  for (const int bits : {15, 16, 24, 32}) {
    const Bytes palette = counting_bytes(3 * ((bits + 7) / 8), 256);
    add({.type = 2, .bits = bits});
    add({.type = 1,
         .bits = 8,
         .palette_bits = bits,
         .palette = palette,
         .texels = bytes({0, 1, 2, 1})});
    add({.type = 1,
         .bits = 16,
         .palette_first = 256,
         .palette_bits = bits,
         .palette = palette,
         .texels = bytes({0, 1, 1, 1, 2, 1, 1, 1})});
  }
  return kinds;
}

Image paint(Size size, const Painter& painter) {
  Image image(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) image(x, y) = painter(x, y, size);
  }
  return image;
}

float largest_difference(const Image& a, const Image& b, int channels) {
  float largest = 0;
  for (std::size_t at = 0; at < a.size().area(); ++at) {
    for (int channel = 0; channel < channels; ++channel) {
      largest = std::max(largest, std::abs(a.values()[at][channel] - b.values()[at][channel]));
    }
  }
  return largest;
}

Rgba slopes(int x, int y, Size size) {
  const float across = (x + 0.5F) / size.width;
  const float down = (y + 0.5F) / size.height;
  return {across, 0.8F * down, 0.3F * across * down, 1 - 0.5F * across};
}

Texture paint_texture(const TextureInfo& info, const Painter& painter) {
  Texture texture{.info = info};
  for (int level = 0; level < info.levels; ++level) {
    Image image = paint(level_size(info.size, level), painter);
    std::vector<Rgba8> rounded;
    for (Rgba& texel : image.values()) {
      if (info.alpha == AlphaMode::opaque) texel[alpha_channel] = 1;
      Rgba8& codes = rounded.emplace_back();
      for (int channel = 0; channel < 4; ++channel) {
        codes[channel] =
            static_cast<std::uint8_t>(std::lrint(255 * std::min(texel[channel], 1.0F)));
      }
    }
    Bytes buffer;
    const auto encoded =
        encode_strip({level, 0, image.size(), rounded, image.values()}, info, buffer);
    texture.levels.emplace_back(encoded.begin(), encoded.end());
  }
  return texture;
}

Bytes encode_tga(const Grid<Rgba8>& picture, AlphaMode alpha) {
  Bytes file;
  TextureWriter writer("a.tga", Container::tga, {.size = picture.size(), .alpha = alpha},
                       {.run_length = true}, [&](Bytes bytes) { file = std::move(bytes); });
  writer.write(0, 0, std::as_bytes(picture.values()));
  writer.commit();
  return file;
}

std::string Variant::name() const {
  std::string text(traits_of(pixel).name);
  if (colour_space == ColourSpace::srgb) text += "-srgb";
  if (zstd_level > 0) text += "-zstd";
  return text.append(".").append(container_name(container));
}

TextureInfo Variant::info(Size size, AlphaMode alpha) const {
  return {
      .size = size,
      .levels = holds_mips(container) ? full_level_count(size) : 1,
      .pixel = pixel,
      .colour_space = colour_space,
      .alpha = holds_alpha(container) && traits_of(pixel).holds_alpha ? alpha : AlphaMode::opaque,
      .source_size = Size{3, 2}};
}

std::vector<Variant> variants_of(Container container) {
  std::vector<Variant> variants;
  for (const PixelFormat pixel : all_pixel_formats()) {
    if (pixel_format_for(container, pixel) != pixel) continue;
    variants.push_back({container, pixel});
    const bool is_for_gpu = container == Container::ktx2 || container == Container::dds;
    if (is_for_gpu != (pixel == PixelFormat::rgba16)) {
      variants.push_back({container, pixel, ColourSpace::srgb});
    }
    if (container == Container::ktx2)
      variants.push_back({container, pixel, ColourSpace::stored, 3});
  }
  return variants;
}

std::vector<Variant> every_variant() {
  std::vector<Variant> variants;
  for (const Container container : all_containers()) {
    if (!is_lossless(container)) continue;
    for (const Variant& variant : variants_of(container)) variants.push_back(variant);
  }
  return variants;
}

}  // namespace sunbake::test
