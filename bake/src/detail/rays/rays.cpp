#include "detail/rays/rays.hpp"

#include "detail/rays/cross_section.hpp"
#include "numeric/parallel.hpp"

namespace sunbake::baking {
namespace {

constexpr int fitting_rounds = 3;

/// Rings stand this many texels apart, or this share of their radius if that is more.
constexpr int least_spacing = 3;
constexpr float spacing_share = 0.16F;

/// Points along a row, as seen from the centre.
struct PolarRow {
  /// Apart from what is done with them, so that this loop vectorises.
  void measure(Vector first, float step, int count) {
    radii.resize(count);
    turns.resize(count);
    float* __restrict radius = radii.data();
    float* __restrict turn = turns.data();
    for (int x = 0; x < count; ++x) {
      const Vector offset{first.x + x * step, first.y};
      radius[x] = length(offset);
      turn[x] = angle_of(offset) * (0.5F / pi) + 0.5F;
    }
  }

  std::vector<float> radii;
  std::vector<float> turns;
};

/// Whole radii from 0, the last two of them beyond the picture.
std::vector<int> ring_radii(Vector centre, Size size) {
  const float outer_radius = length(
      {std::max(centre.x, size.width - centre.x), std::max(centre.y, size.height - centre.y)});
  std::vector<int> radii{0, least_spacing};
  while (static_cast<float>(radii[radii.size() - 2]) <= outer_radius + 1) {
    radii.push_back(radii.back() +
                    std::max(least_spacing, static_cast<int>(radii.back() * spacing_share)));
  }
  return radii;
}

/// Gives a ring the texels between its two neighbours, weighted by their nearness to it.
void gather(const Grid<float>& amplitude, Vector centre, float inner, float middle, float outer,
            CrossSection& section) {
  PolarRow row;
  const auto add_run = [&](int y, int begin, int end) {
    begin = std::max(begin, 0);
    row.measure({begin + 0.5F - centre.x, y + 0.5F - centre.y}, 1,
                std::max(std::min(end, amplitude.width()) - begin, 0));
    for (std::size_t i = 0; i < row.radii.size(); ++i) {
      const float rising = (row.radii[i] - inner) / (middle - inner);
      // Near the centre a texel spans too wide an angle to say much.
      const float weight =
          std::min(inner == 0 ? square(rising) : rising, (outer - row.radii[i]) / (outer - middle));
      if (weight > 0) section.add(row.turns[i], amplitude.row(y)[begin + i], weight);
    }
  };
  for (int y = 0; y < amplitude.height(); ++y) {
    const float height = std::abs(y + 0.5F - centre.y);
    if (height >= outer) continue;
    const auto column = [&](float radius, float side) {
      return static_cast<int>(std::floor(
          centre.x + 0.5F + side * std::sqrt(std::max(square(radius) - square(height), 0.0F))));
    };
    add_run(y, column(outer, -1), column(inner, -1));
    add_run(y, column(inner, 1), column(outer, 1));
  }
}

void refit(std::vector<CrossSection>& sections) {
  const auto count = static_cast<int>(sections.size());
  for (int round = 1; round < fitting_rounds; ++round) {
    parallel_for(count, [&](int ring) {
      sections[ring].expect_from(sections[std::max(ring - 1, 0)],
                                 sections[std::min(ring + 1, count - 1)]);
    });
    parallel_for(count, [&](int ring) { sections[ring].fit(); });
  }
  parallel_for(count, [&](int ring) { sections[ring].tabulate(); });
}

/// Each point blends the two rings around it.
Grid<float> draw_rays(const std::vector<CrossSection>& sections, const std::vector<int>& radii,
                      Vector centre, Size size, int upsampling) {
  struct Between {
    const CrossSection* inner = nullptr;
    float radius = 0;
    float per_texel = 0;
  };
  std::vector<Between> by_radius;
  for (std::size_t ring = 0; ring + 1 < sections.size(); ++ring) {
    by_radius.resize(radii[ring + 1], {&sections[ring], static_cast<float>(radii[ring]),
                                       1.0F / (radii[ring + 1] - radii[ring])});
  }

  auto rays = Grid<float>::unfilled({size.width * upsampling, size.height * upsampling});
  const float step = 1.0F / upsampling;
  for_each_row(rays.size(), [&](int y) {
    PolarRow row;
    row.measure({0.5F * step - centre.x, (y + 0.5F) * step - centre.y}, step, rays.width());
    const auto out = rays.row(y);
    for (std::size_t x = 0; x < out.size(); ++x) {
      const Between& between = by_radius[static_cast<int>(row.radii[x])];
      const float inner = between.inner[0].at(row.turns[x]);
      const float outer = between.inner[1].at(row.turns[x]);
      out[x] = inner + (outer - inner) * (row.radii[x] - between.radius) * between.per_texel;
    }
  });
  return rays;
}

}  // namespace

Grid<float> fit_rays(const Grid<float>& amplitude, Vector centre, int upsampling) {
  const std::vector<int> radii = ring_radii(centre, amplitude.size());
  std::vector<CrossSection> sections(radii.size() - 1);
  // At the centre all rays meet, and no angle tells them apart: the first section stays 0.
  parallel_for(static_cast<int>(sections.size()) - 1, [&](int inner) {
    CrossSection& section = sections[inner + 1];
    section = CrossSection(radii[inner + 1]);
    gather(amplitude, centre, radii[inner], radii[inner + 1], radii[inner + 2], section);
    section.expect_from_texels();
    section.fit();
  });
  refit(sections);
  return draw_rays(sections, radii, centre, amplitude.size(), upsampling);
}

}  // namespace sunbake::baking
