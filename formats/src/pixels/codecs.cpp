#include "pixels/codecs.hpp"

#include <functional>
#include <stdexcept>

#include "pixels/bc7/bc7.hpp"
#include "pixels/decoders.hpp"
#include "pixels/half.hpp"
#include "pixels/s3tc/s3tc.hpp"

namespace sunbake {
namespace formats {
namespace {

constexpr std::uint8_t rgba_model = 1;

template <int Bits>
constexpr std::array<KhronosSample, 4> four_channels{
    {{0, Bits}, {1, Bits}, {2, Bits}, {KhronosSample::alpha, Bits}}};

template <int Bits>
constexpr std::array<KhronosSample, 1> one_block{{{0, Bits}}};

constexpr std::array<KhronosSample, 1> colour_with_holes{{{1, 64}}};
constexpr std::array<KhronosSample, 2> alpha_then_colour{{{KhronosSample::alpha, 64}, {0, 64}}};

void encode_halves(const Strip& strip, const TextureInfo& /*info*/, std::byte* out) {
  for (const Rgba& texel : strip.unrounded) {
    store(out, to_half(texel));
    out += sizeof(Half4);
  }
}

void encode_words(const Strip& strip, const TextureInfo& info, std::byte* out) {
  for (const Rgba& texel : strip.unrounded) {
    for (int c = 0; c < 4; ++c, out += sizeof(std::uint16_t)) {
      const bool has_curve = c != alpha_channel && info.colour_space == ColourSpace::srgb;
      const float value = std::clamp(has_curve ? linear_to_srgb(texel[c]) : texel[c], 0.0F, 1.0F);
      store(out, static_cast<std::uint16_t>(std::lrint(value * 65535)));
    }
  }
}

constexpr std::array codecs{
    Codec{.pixel = PixelFormat::rgba8,
          .traits = {.name = "rgba8"},
          .plain = {.vulkan = 37, .dxgi = 28},
          .srgb = GpuFormat{.vulkan = 43, .dxgi = 29},
          .khronos_model = rgba_model,
          .khronos_samples = four_channels<8>,
          .decode = texel_decoders<Rgba8>(std::identity())},
    Codec{.pixel = PixelFormat::rgba16f,
          .traits = {.name = "rgba16f", .is_float = true, .from_unrounded = true},
          .plain = {.vulkan = 97, .dxgi = 10},
          .khronos_model = rgba_model,
          .khronos_samples = four_channels<16>,
          .encode = encode_halves,
          .decode = texel_decoders<Half4>([](const Half4& texel) { return from_half(texel); })},
    Codec{.pixel = PixelFormat::bc7,
          .traits = {.name = "bc7", .block_side = 4, .from_unrounded = true},
          .plain = {.vulkan = 145, .dxgi = 98},
          .srgb = GpuFormat{.vulkan = 146, .dxgi = 99},
          .khronos_model = 134,
          .khronos_samples = one_block<128>,
          .encode = bc7::encode,
          .decode = block_decoders<bc7::Bits, bc7::decode>()},
    Codec{.pixel = PixelFormat::bc1,
          .traits = {.name = "bc1", .block_side = 4, .from_unrounded = true, .holds_alpha = false},
          .plain = {.vulkan = 133, .dxgi = 71},
          .srgb = GpuFormat{.vulkan = 134, .dxgi = 72},
          .khronos_model = 128,
          .khronos_samples = colour_with_holes,
          .encode = s3tc::encode,
          .decode = block_decoders<s3tc::Half, s3tc::decode_bc1>(),
          .four_cc = "DXT1"},
    Codec{.pixel = PixelFormat::bc2,
          .traits = {.name = "bc2", .block_side = 4, .from_unrounded = true},
          .plain = {.vulkan = 135, .dxgi = 74},
          .srgb = GpuFormat{.vulkan = 136, .dxgi = 75},
          .khronos_model = 129,
          .khronos_samples = alpha_then_colour,
          .encode = s3tc::encode,
          .decode = block_decoders<s3tc::Pair, s3tc::decode_bc2>(),
          .four_cc = "DXT3"},
    Codec{.pixel = PixelFormat::bc3,
          .traits = {.name = "bc3", .block_side = 4, .from_unrounded = true},
          .plain = {.vulkan = 137, .dxgi = 77},
          .srgb = GpuFormat{.vulkan = 138, .dxgi = 78},
          .khronos_model = 130,
          .khronos_samples = alpha_then_colour,
          .encode = s3tc::encode,
          .decode = block_decoders<s3tc::Pair, s3tc::decode_bc3>(),
          .four_cc = "DXT5"},
    Codec{.pixel = PixelFormat::rgba16,
          .traits = {.name = "rgba16", .from_unrounded = true},
          .plain = {.vulkan = 91, .dxgi = 11},
          .khronos_model = rgba_model,
          .khronos_samples = four_channels<16>,
          .encode = encode_words,
          .decode = texel_decoders<std::array<std::uint16_t, 4>>([](const auto& texel) {
            return Rgba(texel[0] / 65535.0F, texel[1] / 65535.0F, texel[2] / 65535.0F,
                        texel[3] / 65535.0F);
          })},
};

}  // namespace

const Codec& codec_of(PixelFormat pixel) {
  for (const Codec& codec : codecs) {
    if (codec.pixel == pixel) return codec;
  }
  throw std::invalid_argument("not a PixelFormat");
}

bool is_srgb_encoded(const TextureInfo& info) {
  return info.colour_space == ColourSpace::srgb && codec_of(info.pixel).srgb;
}

GpuFormat gpu_format(const TextureInfo& info) {
  const Codec& codec = codec_of(info.pixel);
  return info.colour_space == ColourSpace::srgb ? codec.srgb.value_or(codec.plain) : codec.plain;
}

bool describe_gpu_format(std::uint32_t GpuFormat::*numbering, std::uint32_t number,
                         TextureInfo& info) {
  for (const Codec& codec : codecs) {
    const bool srgb = codec.srgb && (*codec.srgb).*numbering == number;
    if (!srgb && codec.plain.*numbering != number) continue;
    info.pixel = codec.pixel;
    info.colour_space = srgb ? ColourSpace::srgb : ColourSpace::stored;
    return true;
  }
  return false;
}

}  // namespace formats

std::vector<PixelFormat> all_pixel_formats() {
  std::vector<PixelFormat> pixels(formats::codecs.size());
  std::ranges::transform(formats::codecs, pixels.begin(), &formats::Codec::pixel);
  return pixels;
}

}  // namespace sunbake
