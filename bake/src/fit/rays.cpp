#include "fit/rays.hpp"

#include "fit/cross_section.hpp"
#include "numeric/parallel.hpp"

namespace sunbake::baking {
namespace {

constexpr int fitting_rounds = 3;

/// Rings stand this many texels apart, or this share of their radius if that is more.
constexpr int least_spacing = 3;
constexpr float spacing_share = 0.16F;

/// Rings at whole radii. A point belongs in part to each of the two around it.
class Rings {
 public:
  struct Place {
    int inner = 0;
    float share = 0;  ///< The outer ring's.
    float turn = 0;
  };

  Rings(Vector centre, Size size) : centre_(centre) {
    const float reach = length(
        {std::max(centre.x, size.width - centre.x), std::max(centre.y, size.height - centre.y)});
    for (int radius = 0;
         sections.empty() || static_cast<float>(between_.back().inner_radius) <= reach + 1;) {
      const int spacing = std::max(least_spacing, static_cast<int>(radius * spacing_share));
      between_.resize(radius + spacing,
                      {static_cast<int>(sections.size()), radius, 1.0F / spacing});
      sections.emplace_back(radius);
      radius += spacing;
    }
  }

  /// Calls `visit(x, place)` for a row of `count` points, `step` texels apart.
  template <typename Visit>
  void for_each_in_row(int y, int count, float step, Visit visit) const {
    std::vector<float> radii(count);
    std::vector<float> turns(count);
    const Vector first{0.5F * step - centre_.x, (y + 0.5F) * step - centre_.y};
    for (int x = 0; x < count; ++x) {  // apart from the rest, so that it vectorises
      const Vector offset{first.x + x * step, first.y};
      radii[x] = length(offset);
      turns[x] = angle_of(offset) * (0.5F / pi) + 0.5F;
    }
    for (int x = 0; x < count; ++x) {
      const Between& between = between_[static_cast<int>(radii[x])];
      visit(x,
            Place{between.inner, (radii[x] - between.inner_radius) * between.per_texel, turns[x]});
    }
  }

  std::vector<CrossSection> sections;

 private:
  struct Between {
    int inner = 0;
    int inner_radius = 0;
    float per_texel = 0;
  };

  Vector centre_;
  std::vector<Between> between_;  ///< For each whole radius.
};

void fit_sections(std::vector<CrossSection>& sections) {
  const auto count = static_cast<int>(sections.size());
  parallel_for(count, [&](int ring) {
    sections[ring].expect_from_texels();
    sections[ring].fit();
  });
  for (int round = 1; round < fitting_rounds; ++round) {
    parallel_for(count, [&](int ring) {
      sections[ring].expect_from(sections[std::max(ring - 1, 0)],
                                 sections[std::min(ring + 1, count - 1)]);
    });
    parallel_for(count, [&](int ring) { sections[ring].fit(); });
  }
}

}  // namespace

Grid<float> fit_rays(const Grid<float>& amplitude, Vector centre, int fineness) {
  Rings rings(centre, amplitude.size());
  std::vector<CrossSection>& sections = rings.sections;
  for (int y = 0; y < amplitude.height(); ++y) {
    rings.for_each_in_row(y, amplitude.width(), 1, [&](int x, const Rings::Place& place) {
      // At the centre all rays meet, and no angle tells them apart: the first section stays 0.
      const bool central = place.inner == 0;
      if (!central) sections[place.inner].add(place.turn, amplitude(x, y), 1 - place.share);
      sections[place.inner + 1].add(place.turn, amplitude(x, y),
                                    central ? square(place.share) : place.share);
    });
  }
  fit_sections(sections);
  for (CrossSection& section : sections) section.tabulate();

  Grid<float> rays({amplitude.width() * fineness, amplitude.height() * fineness});
  for_each_row(rays.size(), [&](int y) {
    const auto row = rays.row(y);
    rings.for_each_in_row(y, rays.width(), 1.0F / fineness, [&](int x, const Rings::Place& place) {
      const CrossSection& inner = sections[place.inner];
      const CrossSection& outer = sections[place.inner + 1];
      row[x] = inner.at(place.turn) * (1 - place.share) + outer.at(place.turn) * place.share;
    });
  });
  return rays;
}

}  // namespace sunbake::baking
