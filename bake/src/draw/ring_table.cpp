#include "draw/ring_table.hpp"

#include "numeric/colour.hpp"

namespace sunbake::baking {
namespace {

constexpr int samples_per_cell = 4;

/// The profile at one radius, and the sum of the jumps of all hard edges passed on the way there.
struct Sample {
  Rgba colour;
  Rgba jumps;
};

bool is_hard_edge(const Profile& profile, std::size_t outer) {
  return outer > 0 && profile[outer].radius == profile[outer - 1].radius;
}

std::vector<Sample> sample(const Profile& profile, int count, float spacing) {
  std::vector<Sample> samples(count);
  std::size_t next = 0;
  Rgba jumps;
  for (int i = 0; i < count; ++i) {
    const float radius = (i + 0.5F) * spacing;
    for (; next < profile.size() && profile[next].radius <= radius; ++next) {
      if (is_hard_edge(profile, next)) jumps += profile[next - 1].colour - profile[next].colour;
    }
    const Stop& inner = profile[next == 0 ? 0 : next - 1];
    const Stop& outer = profile[std::min(next, profile.size() - 1)];
    const float share =
        &inner == &outer ? 0 : (radius - inner.radius) / (outer.radius - inner.radius);
    samples[i] = {mix(inner.colour, outer.colour, share), jumps};
  }
  return samples;
}

/// The radius from which the colour no longer changes.
float constant_from(const Profile& profile) {
  const auto differing = std::find_if(profile.rbegin(), profile.rend(), [&](const Stop& stop) {
    return stop.colour != profile.back().colour;
  });
  return differing.base()->radius;
}

RingMetric in_cells(RingMetric metric, int scale) {
  const auto times = [](Vector v, float factor) { return Vector{v.x * factor, v.y * factor}; };
  metric.centre = times(metric.centre, static_cast<float>(scale));
  metric.along = times(metric.along, RingTable::cells_per_texel);
  metric.across = times(metric.across, RingTable::cells_per_texel);
  return metric;
}

}  // namespace

RingTable::RingTable(const Shape& shape, const Profile& profile, Size size, int scale)
    : metric(in_cells(RingMetric(shape), scale)) {
  const float cells_per_unit = cells_per_texel * scale;
  const float outer_radius = metric.outer_radius({size.width * scale, size.height * scale});
  last_cell = static_cast<int>(std::min(outer_radius, constant_from(profile) * cells_per_unit)) + 3;
  start = Planes(last_cell + 1, 4);
  slope = Planes(last_cell + 1, 4);

  const float spacing = 1 / (cells_per_unit * samples_per_cell);
  const auto samples = sample(profile, (last_cell + 2) * samples_per_cell, spacing);
  for (int cell = 0; cell <= last_cell; ++cell) {
    // The mean over one cell's width, as if every hard edge lay as it does for this cell.
    const int first = cell * samples_per_cell;
    const auto mean_from = [&](int from) {
      const auto at = [&](int i) {
        const Sample& s = samples[i < 0 ? -1 - i : i];
        return s.colour + (s.jumps - samples[first].jumps);
      };
      return ((at(from) + at(from + 1)) + (at(from + 2) + at(from + 3))) * 0.25F;
    };
    const Rgba inner = mean_from(first - 2);
    const Rgba middle = mean_from(first);
    const Rgba outer = mean_from(first + 2);
    const Rgba mean = middle + ((inner - middle) + (outer - middle)) * (1.0F / 6);  // Simpson
    for (int c = 0; c < 4; ++c) {
      slope[c][cell] = outer[c] - inner[c];
      start[c][cell] = mean[c] - slope[c][cell] / 2;
    }
  }

  int cell = 0;
  for (std::size_t i = 0; i < profile.size(); ++i) {
    if (!is_hard_edge(profile, i)) continue;
    while (cell <= last_cell && (cell * samples_per_cell + 0.5F) * spacing < profile[i].radius)
      ++cell;
    if (cell > last_cell) break;
    edges.push_back(
        {profile[i].radius * cells_per_unit, cell, profile[i - 1].colour - profile[i].colour});
    first_edge.resize(cell + 2, static_cast<int>(edges.size()) - 1);
  }
  first_edge.resize(last_cell + 2, static_cast<int>(edges.size()));
}

std::array<int, 2> RingTable::columns_within(int y, int width) const {
  // Where the row meets the ellipse through the shape's farthest corners: a quadratic in x.
  const double radius =
      (last_cell + 1.0) * (metric.sides == 0 ? 1 : length(metric.corner) + metric.corner_radius);
  const double dy = y + 0.5 - metric.centre.y;
  const double a = square<double>(metric.along.x) + square<double>(metric.across.x);
  const double b = dy * (metric.along.x * metric.along.y + metric.across.x * metric.across.y);
  const double c = square(dy * metric.along.y) + square(dy * metric.across.y) - square(radius);
  const double half = std::sqrt(std::max(square(b) - a * c, 0.0)) / a;
  const auto block = [&](double dx) {
    return static_cast<int>(std::clamp<double>(metric.centre.x - b / a + dx, 0, width - 1)) /
           max_lanes;
  };
  return {block(-half) * max_lanes, (block(half) + 1) * max_lanes};
}

}  // namespace sunbake::baking
