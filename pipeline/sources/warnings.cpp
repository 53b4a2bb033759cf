#include "pipeline/sources/warnings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "pipeline/api/options.hpp"
#include "text/figures.hpp"

namespace sunbake::pipeline {
namespace {

// Of 255. A fainter floor is all but lost in rounding, and a brighter one is meant to be seen, as
// the ground of a decal is.
constexpr float faintest_floor = 0.1F;
constexpr float brightest_floor = 32;

// A beam, or a picture that fills its frame, is not this many times brighter than all its border.
constexpr float least_sprite_contrast = 4;

// Straight alpha that is 0 everywhere would leave nothing to see.
std::string dropped_alpha_message(const SourceFile& file) {
  if (file.highest_alpha > 0) {
    return "alpha is dropped, as the file calls it undefined; --alpha straight keeps it";
  }
  return "alpha is dropped, as it is 0 everywhere; --alpha premultiplied keeps it, for a sprite "
         "that only adds light";
}

// An unchanged copy is how skies and other textures that fill their frame are baked.
bool is_copy(const Settings& settings) {
  return settings.analysis.method == Method::filter && settings.analysis.scale == Scale(1);
}

// Of 255.
float stored(float light, const Source& source) {
  return 255 * (source.colour_space == ColourSpace::srgb ? linear_to_srgb(light) : light);
}

float brightness(const Rgba& texel) {
  return std::max({texel[0], texel[1], texel[2]});
}

/// The brightest of the border, of 255, if the picture is a sprite that stands on a faint floor.
std::optional<float> faint_floor(const Image& light, const Source& source) {
  std::vector<float> border;
  for (int y = 0; y < light.height(); ++y) {
    const int step = y == 0 || y + 1 == light.height() ? 1 : std::max(1, light.width() - 1);
    for (int x = 0; x < light.width(); x += step)
      border.push_back(stored(brightness(light(x, y)), source));
  }
  std::ranges::sort(border);
  const float floor = border[border.size() / 2];
  if (source.wrap != Wrapping{} || floor < faintest_floor || floor > brightest_floor)
    return std::nullopt;
  const float peak = stored(brightness(std::ranges::max(light.values(), {}, brightness)), source);
  return peak >= least_sprite_contrast * border.back() ? std::optional(border.back())
                                                       : std::nullopt;
}

}  // namespace

std::vector<Warning> warnings_about(const SourceFile& file, const Source& source,
                                    const Settings& settings) {
  std::vector<Warning> warnings;
  if (source.dropped_alpha && !settings.alpha) {
    warnings.push_back({"dropped-alpha", dropped_alpha_message(file)});
  }
  if (file.highest_alpha > 1 && source.alpha != AlphaMode::opaque)
    warnings.push_back({"clipped-alpha", "alpha above 1 is lowered to 1"});
  if (source.clipped_low) warnings.push_back({"clipped-low", "negative values are raised to 0"});
  if (source.faded_light > 0) {
    warnings.push_back({"faded-border", fmt::format("fading the border removed {} of the light",
                                                    percent(source.faded_light))});
  } else if (const auto lit = lit_border_warning(source, file.model.has_value());
             lit && !is_copy(settings)) {
    warnings.push_back(*lit);
  }
  return warnings;
}

Warning colour_key_warning(const ColourKey& key) {
  return {"color-key",
          "its ground looks like a colour key; if the game shows that as transparent, give "
          "--color-key " +
              setting_named("color-key").get({.colour_key = key})};
}

std::optional<Warning> lit_border_warning(const Source& source, bool is_ring_file) {
  const auto of_floor = [&](const Image& light,
                            const std::string& place) -> std::optional<Warning> {
    const std::optional<float> border = faint_floor(light, source);
    if (!border) return std::nullopt;
    return Warning{
        "lit-border",
        fmt::format("the border{} is lit (up to {:.3g} of 255), which can show as a "
                    "faint square; {} makes it black",
                    place, *border, is_ring_file ? "border = \"black\"" : "--fade-border")};
  };
  if (auto whole = of_floor(source.light, "")) return whole;
  for (const Rect& cell : source.cells) {
    Image light(cell.size);
    for (int y = 0; y < cell.size.height; ++y)
      std::copy_n(&source.light(cell.x, cell.y + y), cell.size.width, &light(0, y));
    if (auto own = of_floor(light, " of the cell " + rect_text(cell))) return own;
  }
  return std::nullopt;
}

Warning resized_warning(Size from, Size to) {
  return {"resized",
          fmt::format("it is baked from {}, as --max-size or --pow2 allows no multiple of its {}",
                      size_text(to), size_text(from))};
}

std::vector<Warning> warnings_about(const Analysis& analysis, const Source& source,
                                    const AnalysisOptions& options) {
  const auto texels = source.light.values();
  const bool is_flat = std::ranges::adjacent_find(texels, std::not_equal_to()) == texels.end();
  if (!analysis.fell_back || options.detail == Detail::automatic || options.safe || is_flat)
    return {};
  return {{"fell-back", "no rings fit this picture, so it is enlarged as it is"}};
}

}  // namespace sunbake::pipeline
