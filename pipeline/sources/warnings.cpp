#include "pipeline/sources/warnings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "pipeline/settings/table.hpp"
#include "sunbake/pixels.hpp"
#include "text/figures.hpp"

namespace sunbake::pipeline {
namespace {

constexpr float largest_half_float = 65504;

// Of 255. A fainter floor is all but lost in rounding, and a brighter one is meant to be seen, as
// the ground of a decal is.
constexpr float faintest_floor = 0.1F;
constexpr float brightest_floor = 32;

// A beam, or a picture that fills its frame, is not this many times brighter than all its border.
constexpr float least_sprite_contrast = 4;

// Straight alpha that is 0 everywhere would leave nothing to see.
std::string dropped_alpha_message(const RawSource& raw) {
  if (raw.highest_alpha > 0) {
    return "alpha is dropped, as the file calls it undefined; --alpha straight keeps it";
  }
  return "alpha is dropped, as it is 0 everywhere; --alpha premultiplied keeps it, for a sprite "
         "that only adds light";
}

std::string clipped_message(const RawSource& raw, const Settings& settings) {
  if (raw.brightest_colour > largest_half_float) {
    return fmt::format(
        "values up to {:g} are clipped; no output holds more than {:g}, so dim the "
        "source first",
        raw.brightest_colour, largest_half_float);
  }
  const auto clips = [&](Container format) {
    return !traits_of(pixel_format(settings, format)).is_float;
  };
  if (raw.brightest_colour <= 1 || std::ranges::none_of(settings.formats, clips)) {
    return "alpha above 1 is clipped";
  }
  for (const Container format : settings.formats) {
    if (pixel_format_for(format, PixelFormat::rgba16f) == PixelFormat::rgba16f) continue;
    return fmt::format("values above white are clipped in {}; a bake with --format exr keeps them",
                       container_name(format));
  }
  return "values above white are clipped; a bake with --pixel rgba16f keeps them";
}

// An unchanged copy is how skies and other textures that fill their frame are baked.
bool is_copy(const Settings& settings) {
  return settings.analysis.method == Method::filter && settings.analysis.scale == 1;
}

// Of 255.
float stored(float light, const Source& source) {
  return 255 * (source.colour_space == ColourSpace::srgb ? linear_to_srgb(light) : light);
}

float brightness(const Rgba& texel) {
  return std::max({texel[0], texel[1], texel[2]});
}

float median_of_border(const Image& light) {
  std::vector<float> border;
  for (int y = 0; y < light.height(); ++y) {
    const int step = y == 0 || y + 1 == light.height() ? 1 : std::max(1, light.width() - 1);
    for (int x = 0; x < light.width(); x += step) border.push_back(brightness(light(x, y)));
  }
  const auto middle = border.begin() + std::ssize(border) / 2;
  std::ranges::nth_element(border, middle);
  return *middle;
}

bool stands_on_faint_floor(const Source& source) {
  const float floor = stored(median_of_border(source.light), source);
  if (source.wrap != Wrapping{} || floor < faintest_floor || floor > brightest_floor) return false;
  const float peak = brightness(std::ranges::max(source.light.values(), {}, brightness));
  return stored(peak, source) >= least_sprite_contrast * stored(source.border_light, source);
}

// One who names the colour space has chosen it.
bool puts_gamma_in_exr(const RawSource& raw, const Source& source, const Settings& settings) {
  return std::ranges::count(settings.formats, Container::exr) > 0 && !settings.colour_space &&
         !raw.is_ring_file && source.samples != SampleType::floating;
}

}  // namespace

std::vector<Warning> warnings_about(const RawSource& raw, const Source& source,
                                    const Settings& settings) {
  std::vector<Warning> warnings;
  if (source.dropped_alpha && !settings.alpha) {
    warnings.push_back({"dropped-alpha", dropped_alpha_message(raw)});
  }
  if (source.clipped_high) warnings.push_back({"clipped-high", clipped_message(raw, settings)});
  if (source.clipped_low) warnings.push_back({"clipped-low", "negative values are raised to 0"});
  if (raw.has_unread_frames) {
    warnings.push_back(
        {"unread-frames", "only its first frame is baked; save the others as files of their own"});
  }
  if (raw.looks_keyed) {
    warnings.push_back(
        {"color-key",
         "its ground is magenta; if the game shows that as transparent, give --color-key FF00FF"});
  }
  if (puts_gamma_in_exr(raw, source, settings)) {
    warnings.push_back({"gamma-in-exr",
                        "EXR is read as linear light, and these values are gamma-encoded, so they "
                        "will look too bright; --colorspace srgb makes them linear"});
  }
  if (source.faded_light > 0) {
    warnings.push_back({"faded-border", fmt::format("fading the border removed {} of the light",
                                                    percent(source.faded_light))});
  } else if (const auto lit = lit_border_warning(source, raw.is_ring_file);
             lit && !is_copy(settings)) {
    warnings.push_back(*lit);
  }
  return warnings;
}

std::optional<Warning> lit_border_warning(const Source& source, bool is_ring_file) {
  if (!stands_on_faint_floor(source)) return std::nullopt;
  const char* cure = is_ring_file ? "border = \"black\"" : "--fade-border";
  return Warning{"lit-border",
                 fmt::format("the border is lit (up to {:.3g} of 255), which can show as a "
                             "faint square; {} makes it black",
                             stored(source.border_light, source), cure)};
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
  if (!analysis.fell_back || options.safe || is_flat) return {};
  return {{"fell-back", "no rings fit this picture, so it is enlarged as it is"}};
}

}  // namespace sunbake::pipeline
