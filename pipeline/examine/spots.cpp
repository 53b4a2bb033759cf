#include "pipeline/examine/spots.hpp"

#include <cmath>
#include <optional>

#include "pipeline/api/ring_terms.hpp"

namespace sunbake::pipeline {
namespace {

float brightness(const Rgba& texel) {
  return (texel[0] + texel[1] + texel[2]) / 3 * full_scale;
}

class SpotFinder {
 public:
  SpotFinder(const Image& light, int side)
      : light_(light), size_{std::min(side, light.width()), std::min(side, light.height())} {}

  /// Adds the free area around the texel with the best positive score, if there is one.
  template <typename Score>
  void add_best(std::string_view name, const Score& score) {
    std::optional<Rect> best;
    float best_score = 0;
    for (int y = 0; y < light_.height(); ++y) {
      for (int x = 0; x < light_.width(); ++x) {
        const float here = score(x, y);
        if (here <= best_score || !is_free(around(x, y))) continue;
        best = around(x, y);
        best_score = here;
      }
    }
    if (best) spots_.push_back({name, *best});
  }

  const std::vector<Spot>& spots() const { return spots_; }

 private:
  Rect around(int x, int y) const {
    return {std::clamp(x - size_.width / 2, 0, light_.width() - size_.width),
            std::clamp(y - size_.height / 2, 0, light_.height() - size_.height), size_};
  }

  bool is_free(const Rect& area) const {
    return std::ranges::none_of(spots_, [&](const Spot& spot) {
      return 2 * std::abs(spot.area.x - area.x) < size_.width &&
             2 * std::abs(spot.area.y - area.y) < size_.height;
    });
  }

  const Image& light_;
  Size size_;
  std::vector<Spot> spots_;
};

}  // namespace

std::vector<Spot> find_spots(const Image& light, int side) {
  const auto at = [&](int x, int y) { return brightness(light.clamped(x, y)); };
  const auto slope = [&](int x, int y, int reach) {
    return std::abs(at(x + reach, y) - at(x - reach, y)) +
           std::abs(at(x, y + reach) - at(x, y - reach));
  };
  SpotFinder finder(light, side);
  finder.add_best("Brightest", [&](int x, int y) {
    // Of equally bright texels, as in a clipped core, the one nearest the middle wins.
    const float dx = (x + 0.5F) / light.width() - 0.5F;
    const float dy = (y + 0.5F) / light.height() - 0.5F;
    return at(x, y) * (1 - 0.5F * (dx * dx + dy * dy));
  });
  finder.add_best("Sharpest", [&](int x, int y) { return slope(x, y, 1); });
  finder.add_best("Faint tail", [&](int x, int y) {
    // Banding shows most where a dim picture is still falling.
    constexpr float dim = 6;
    return at(x, y) > 0 && at(x, y) < dim ? slope(x, y, 1 + side / 4) / (1 + slope(x, y, 1)) : 0;
  });
  return finder.spots();
}

}  // namespace sunbake::pipeline
