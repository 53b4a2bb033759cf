#include "source/rounding.hpp"

#include "numeric/colour.hpp"
#include "source/depth.hpp"

namespace sunbake::baking {
namespace {

/// Deep sources are trusted no further than this: an 8-bit output would not show the difference.
constexpr float least_step = byte_step / 4;

/// A wider gap in a palette is a colour that the picture lacks, not one that was rounded away.
constexpr int widest_palette_gap = 12;

/// Grey was rounded twice, to red's levels and to green's, so it lay where the two ranges overlap.
Range narrowed_to_grey(const Range& range) {
  const Rgba low = range.middle - range.half_step;
  const Rgba high = range.middle + range.half_step;
  const float top = std::min(high[0], high[1]);
  const float bottom = std::min(std::max(low[0], low[1]), top);
  return {with_alpha(Rgba::all((bottom + top) / 2), range.middle[alpha_channel]),
          with_alpha(Rgba::all(std::max(top - bottom, least_step) / 2),
                     range.half_step[alpha_channel])};
}

/// Full white is taken as exact, so a shape held in alpha alone is the same in all four channels.
Range multiplied_by_alpha(const Range& range) {
  const float opacity = range.middle[alpha_channel];
  const float alpha_half_step = range.half_step[alpha_channel];
  const Rgba colour = with_alpha(range.middle, 1);
  return {colour * opacity, per_channel(colour, range.half_step, [=](float value, float half_step) {
            return opacity > 0 && value != 1 ? half_step * opacity + alpha_half_step * value
                                             : alpha_half_step;
          })};
}

}  // namespace

Rounding::Rounding(const Source& source)
    : source_(source), codes_(CodeTable::of(source.colour_space)) {
  for (int c = 0; c < 4; ++c) {
    read_grid(c);
    if (source.depth.widening == Widening::palette) read_palette(c);
    typical_half_step_[c] = levels_[c][96].half_step;
  }
  if (source.depth.grey) {
    typical_half_step_[0] = typical_half_step_[2] = typical_half_step_[1];
  }
}

void Rounding::read_grid(int channel) {
  const int bits = source_.depth.bits[channel];
  const float step = std::max(level_step(source_.depth)[channel], least_step);
  const auto set_level = [&](int code, float middle) {
    set_range(channel, code, middle - step / 2, middle, middle + step / 2);
  };
  for (int code = 0; code < 256; ++code) set_level(code, code * byte_step);

  // Widening misses a level's true value by up to a byte. A truncated level is taken at its word
  // all the same: its range lies half a step higher, but the light that must be kept does not.
  if (bits >= 8 || source_.depth.truncated || source_.faded_light > 0) return;
  for (int level = 0; level < 1 << bits; ++level) {
    set_level(widen(level, bits, source_.depth.widening), level * step);
  }
}

void Rounding::read_palette(int channel) {
  std::array<bool, 256> used{};
  for (int y = 0; y < source_.light.height(); ++y) {
    for (int x = 0; x < source_.light.width(); ++x) {
      used[code_of(channel, unmultiplied(x, y)[channel])] = true;
    }
  }
  for (int code = 1; code < 255; ++code) {
    const auto gap = [&](int toward) {
      for (int size = 1; size <= widest_palette_gap; ++size) {
        if (used[std::clamp(code + toward * size, 0, 255)]) return size;
      }
      return 1;
    };
    const float low = (code - gap(-1) / 2.0F) * byte_step;
    const float high = (code + gap(1) / 2.0F) * byte_step;
    set_range(channel, code, low, (low + high) / 2, high);
  }
}

void Rounding::set_range(int channel, int code, float low, float middle, float high) {
  const bool curved = source_.colour_space == ColourSpace::srgb && channel != alpha_channel;
  const auto light = [&](float stored) {
    return curved && stored > 0 ? srgb_to_linear(stored) : stored / (curved ? 12.92F : 1);
  };
  const bool at_an_end = code == 0 || code == 255;
  levels_[channel][code] = {at_an_end ? 0 : light(middle) - light(code * byte_step),
                            (light(high) - light(low)) / 2};
}

int Rounding::code_of(int channel, float light) const {
  const bool curved = source_.colour_space == ColourSpace::srgb && channel != alpha_channel;
  return nearest_code(curved ? codes_.position(light) * byte_step : light);
}

const Rgba& Rounding::unmultiplied(int x, int y) const {
  return source_.alpha == AlphaMode::straight ? source_.straight_colour(x, y) : source_.light(x, y);
}

Range Rounding::operator()(int x, int y) const {
  const Rgba value = unmultiplied(x, y);
  const Codes codes = source_.colour_space == ColourSpace::stored
                          ? nearest_codes(value)
                          : Codes{code_of(0, value[0]), code_of(1, value[1]), code_of(2, value[2]),
                                  code_of(3, value[3])};
  const auto of_each = [&](float Level::*field) {
    return Rgba{levels_[0][codes[0]].*field, levels_[1][codes[1]].*field,
                levels_[2][codes[2]].*field, levels_[3][codes[3]].*field};
  };
  Range range{value + of_each(&Level::shift), of_each(&Level::half_step)};
  if (source_.depth.grey) range = narrowed_to_grey(range);
  return source_.alpha == AlphaMode::straight ? multiplied_by_alpha(range) : range;
}

}  // namespace sunbake::baking
