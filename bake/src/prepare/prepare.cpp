// Picture -> Source.
#include <string>

#include "numeric/codes.hpp"
#include "numeric/colour.hpp"
#include "numeric/parallel.hpp"
#include "numeric/pictures.hpp"
#include "prepare/fade_border.hpp"
#include "sheet/layout.hpp"
#include "source/depth.hpp"
#include "source/straight_colour.hpp"
#include "source/tiling.hpp"
#include "sunbake/source.hpp"

namespace sunbake {
namespace {

using namespace baking;

void check_size(Size size) {
  if (size.width < 1 || size.height < 1) throw Error("the picture is empty");
  if (std::max(size.width, size.height) > max_source_side) {
    throw Error("the picture is " + std::to_string(size.width) + " x " +
                std::to_string(size.height) + " texels, and the limit for a source is " +
                std::to_string(max_source_side) + " a side");
  }
}

[[noreturn]] void refuse_non_finite(const Image& picture) {
  const auto texels = picture.values();
  const auto index = std::find_if(texels.begin(), texels.end(),
                                  [](const Rgba& texel) { return std::isnan(sum(texel * 0)); }) -
                     texels.begin();
  throw Error("texel (" + std::to_string(index % picture.width()) + ", " +
              std::to_string(index / picture.width()) + ") is NaN or infinite");
}

struct Extent {
  Rgba lowest;
  Rgba highest;
  Rgba poison;  ///< x * 0 is 0, unless x is NaN or infinite.

  Extent& operator+=(const Extent& other) {
    return *this = {min(lowest, other.lowest), max(highest, other.highest), poison + other.poison};
  }
};

/// Brings every value into the range that the output can hold, and notes what that cost.
void clip(Source& source, bool keep_hdr) {
  const bool opaque = source.alpha == AlphaMode::opaque;
  const auto [lowest, highest, poison] =
      sum_over_rows(source.light.size(), Extent{}, [&](Extent& total, int y) {
        Extent row;
        for (Rgba& texel : source.light.row(y)) {
          if (opaque) texel = with_alpha(texel, 1);
          row += {texel, texel, texel * 0};
        }
        total += row;
      });
  if (std::isnan(sum(poison))) refuse_non_finite(source.light);

  const Rgba ceiling = with_alpha(Rgba::all(keep_hdr ? largest_half_float : 1), 1);
  source.clipped_low = lowest != Rgba{};
  source.clipped_high = min(highest, ceiling) != highest;
  source.peak = std::max(1.0F, brightest_colour(min(highest, ceiling)));
  if (!source.clipped_low && !source.clipped_high) return;
  ColourSum lost;
  for (Rgba& texel : source.light.values()) {
    const Rgba held = clamp(texel, {}, ceiling);
    const float opacity = source.alpha == AlphaMode::straight ? held[alpha_channel] : 1;
    lost += with_alpha(max(texel - held, {}), 0) * opacity;
    texel = held;
  }
  source.clipped_light = lost.over(static_cast<double>(source.light.size().area()));
}

void decode_srgb(Image& picture, SampleType samples) {
  const CodeTable& codes = CodeTable::of(ColourSpace::srgb);
  for_each_row(picture.size(), [&](int y) {
    for (Rgba& texel : picture.row(y)) {
      for (int c = 0; c < 3; ++c) {
        texel[c] = samples == SampleType::uint8 ? codes.light(nearest_code(texel[c]))
                                                : srgb_to_linear(texel[c]);
      }
    }
  });
}

/// An alpha channel that is 1 everywhere holds nothing to drop.
bool holds_alpha(const Picture& picture) {
  const auto texels = picture.image.values();
  return std::any_of(texels.begin(), texels.end(),
                     [](const Rgba& texel) { return texel[alpha_channel] != 1; });
}

/// A sheet's cells are sampled alike, so they repeat only if all of them tile.
bool all_tile(const Source& source, Axis axis) {
  if (source.cells.empty()) return tiles(source.light, axis);
  return std::ranges::all_of(
      source.cells, [&](const Rect& cell) { return tiles(crop(source.light, cell), axis); });
}

void find_wrap(Source& source, const SourceOptions& options) {
  // Whoever fades a border has a sprite, and no tile.
  const auto found = [&](Axis axis) {
    return !options.fade_border && all_tile(source, axis) ? Wrap::repeat : Wrap::clamp;
  };
  source.wrap = {options.wrap_x ? *options.wrap_x : found(Axis::x),
                 options.wrap_y ? *options.wrap_y : found(Axis::y)};
}

}  // namespace

Source prepare(Picture picture, const SourceOptions& options) {
  check_size(picture.image.size());
  const bool has_channel = picture.alpha != DeclaredAlpha::none && holds_alpha(picture);

  Source source;
  source.alpha = has_channel ? options.alpha.value_or(detect_alpha(picture)) : AlphaMode::opaque;
  if (!options.alpha && source.alpha == AlphaMode::straight && shines_through_alpha(picture.image))
    source.alpha = AlphaMode::separate;
  source.dropped_alpha = has_channel && source.alpha == AlphaMode::opaque;
  source.colour_space = options.colour_space;
  source.samples = picture.samples;
  source.light = std::move(picture.image);

  clip(source, options.keep_hdr);
  source.depth = find_depth(source.light, source.samples, source.alpha != AlphaMode::opaque);
  if (source.colour_space == ColourSpace::srgb && source.samples != SampleType::floating) {
    decode_srgb(source.light, source.samples);
  }
  if (source.alpha == AlphaMode::straight) {
    source.straight_colour = source.light;
    for (Rgba& texel : source.light.values()) texel = with_alpha(texel, 1) * texel[alpha_channel];
  }
  find_wrap(source, options);  // A tile is not searched for sprites.
  source.cells = cells_for(source, options);
  if (!source.cells.empty()) find_wrap(source, options);
  if (options.fade_border) fade_border(source);
  source.border_light = brightest_colour(border_peak(source.light));
  return source;
}

}  // namespace sunbake
