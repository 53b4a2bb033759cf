#include "pipeline/steps/measure.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <vector>

namespace sunbake::pipeline {
namespace {

constexpr int rows_per_strip = 16;  // A multiple of every block's side.

template <typename Texel>
std::vector<Texel> decoded(const EncodedRows& rows) {
  std::vector<Texel> texels(rows.size.area());
  decode_rows(rows, std::span(texels));
  return texels;
}

struct StripStart {
  int level;
  int row;
};

// The levels go by together, since the checker holds each row until those of its mip have come.
std::vector<StripStart> strips_top_down(const TextureInfo& info) {
  std::vector<StripStart> strips;
  for (int level = 0; level < info.levels; ++level) {
    const int height = level_size(info.size, level).height;
    for (int row = 0; row < height; row += rows_per_strip) strips.push_back({level, row});
  }
  std::ranges::stable_sort(strips, {},
                           [](const StripStart& strip) { return strip.row << strip.level; });
  return strips;
}

// Of 255. At its finest, JPEG rounds luma and chroma by one each, and blue takes 1.77 times chroma.
constexpr int jpeg_rounding = 3;

int border_peak(const Texture& texture) {
  const Grid<Rgba8> texels = decode_level<Rgba8>(texture, 0);
  const Size size = texels.size();
  int peak = 0;
  for (int y = 0; y < size.height; ++y) {
    const std::span<const Rgba8> row = texels.row(y);
    const int step = y == 0 || y + 1 == size.height ? 1 : std::max(1, size.width - 1);
    for (int x = 0; x < size.width; x += step)
      peak = std::max<int>({peak, row[x][0], row[x][1], row[x][2]});
  }
  return peak;
}

}  // namespace

void decode_strip(int level, int first_row, const EncodedRows& rows, ColourSpace colour_space,
                  const StripSink& take) {
  if (rows.pixel == PixelFormat::rgba8) {  // Measured where it lies.
    const std::span texels(reinterpret_cast<const Rgba8*>(rows.bytes.data()), rows.size.area());
    return take({level, first_row, rows.size, texels, {}});
  }
  const PixelTraits& traits = traits_of(rows.pixel);
  if (traits.block_side > 1) return take({level, first_row, rows.size, decoded<Rgba8>(rows), {}});
  std::vector<Rgba> texels = decoded<Rgba>(rows);
  if (colour_space == ColourSpace::srgb && !traits.is_float) {
    for (Rgba& texel : texels) {
      for (int c = 0; c < alpha_channel; ++c) texel[c] = srgb_to_linear(texel[c]);
    }
  }
  take({level, first_row, rows.size, {}, texels});
}

CheckResult level_zero_alone(CheckResult check) {
  check.levels.resize(1);
  check.light_passed = check.levels.front().light_passed;
  check.border_passed = check.levels.front().border_passed;
  check.mips_passed = check.chain_passed = true;
  return check;
}

CheckResult measure_texture(const Source& source, const Texture& texture,
                            std::optional<Container> container, const CheckLimits& limits) {
  Checker checker(source, texture.info);
  const std::vector<StripStart> strips = strips_top_down(texture.info);
  tbb::parallel_for(std::size_t{0}, strips.size(), [&](std::size_t index) {
    const auto [level, row] = strips[index];
    decode_strip(level, row, rows_of(texture, level, row, rows_per_strip), source.colour_space,
                 [&](const Strip& strip) { checker.add(strip); });
  });
  CheckResult check = checker.finish(limits);
  if (container && !is_lossless(*container) && border_peak(texture) <= jpeg_rounding) {
    check.border_passed = check.levels.front().border_passed = true;
  }
  return check;
}

}  // namespace sunbake::pipeline
