#include "light/offset.hpp"

#include "draw/painter.hpp"
#include "numeric/codes.hpp"
#include "numeric/colour.hpp"
#include "numeric/parallel.hpp"
#include "numeric/pictures.hpp"
#include "numeric/pool.hpp"

namespace sunbake::baking {
namespace {

constexpr int narrowest_fade = 4;  // 8-bit codes
constexpr int rows_per_task = 64;

/// Means over the picture. An offset of x adds x * room to the light.
struct Measure {
  Rgba light;
  Rgba room;
};

struct Meter {
  explicit Meter(const Canvas& canvas)
      : painter(canvas), row(canvas.make_light_row()), sums{row, row} {}

  Painter painter;
  Planes row;
  LightSums sums;
};

ColourSum add_up(const Planes& columns) {
  ColourSum total;
  for (int x = 0; x < columns.width(); ++x) {
    for (int c = 0; c < columns.count(); ++c) total.channels[c] += columns[c][x];
  }
  return total;
}

Measure measure(const Canvas& canvas) {
  const int height = canvas.size().height;
  std::vector<std::array<ColourSum, 2>> sums((height + rows_per_task - 1) / rows_per_task);
  Pool<Meter> meters;
  parallel_for(static_cast<int>(sums.size()), [&](int task) {
    const auto measure_rows = [&](Meter& meter) {
      auto& [light, room] = meter.sums;
      light.clear();
      room.clear();
      for (int y = task * rows_per_task; y < std::min(height, (task + 1) * rows_per_task); ++y) {
        meter.painter.paint(y, meter.row);
        kernels().measure_row(canvas.bounds(y), meter.row, meter.sums);
      }
      sums[task] = {add_up(light), add_up(room)};
    };
    meters.lend(measure_rows, canvas);
  });
  const auto mean_of = [&](int which) {
    ColourSum total;
    for (const auto& sum : sums) total += sum[which];
    return total.over(static_cast<double>(canvas.size().area()));
  };
  return {mean_of(0), mean_of(1)};
}

float room_of(const Measure& measured, int channel) {
  return std::max(measured.room[channel], 1e-12F);
}

/// The offset that one channel needs.
float shortfall(const Measure& measured, const LightGoal& goal, int channel) {
  const float missing = goal.light[channel] - measured.light[channel];
  if (std::abs(missing) <= goal.close_enough * goal.light[channel]) return 0;
  return missing / room_of(measured, channel);
}

/// Solves for the offset with its present fade, and returns the largest share of a channel's light
/// that is still amiss. An amount above `most` is cut, and so is one above the fade, which would
/// push values past black.
float solve(const Canvas& canvas, const LightGoal& goal, const Rgba& most, LightOffset& offset) {
  float amiss = 0;
  const auto correct = [&](const Measure& measured, int channel) {
    const float wanted = shortfall(measured, goal, channel);
    const float limit = std::min(most[channel], offset.fade);
    offset.amount[channel] = std::clamp(wanted, -limit, limit);
    const float cut = std::abs(wanted - offset.amount[channel]) * room_of(measured, channel);
    amiss = std::max(amiss, cut / std::max(goal.light[channel], 1e-12F));
  };
  offset.amount = {};
  Measure measured = measure(canvas);
  if (canvas.channels() == 4) correct(measured, alpha_channel);
  if (canvas.model().alpha == AlphaMode::straight && offset.amount[alpha_channel] != 0) {
    measured = measure(canvas);  // colour has moved with its alpha
  }
  for (int c = 0; c < 3; ++c) correct(measured, c);
  return amiss;
}

/// How far a channel falls across each stop, from a little inside it to a little outside.
std::vector<float> falls_of(const Profile& stops, int channel) {
  constexpr float half_width = 0.85F;  // texels; across the widest edge
  std::vector<float> falls(stops.size());
  std::transform(stops.begin(), stops.end(), falls.begin(), [&](const Stop& stop) {
    return (colour_at(stops, stop.radius - half_width) -
            colour_at(stops, stop.radius + half_width))[channel];
  });
  return falls;
}

/// A channel that is black or white nearly everywhere has no room for an offset, except on its
/// edges, which that would tint. This moves them instead, by a small part of a texel, for the
/// channel most in need.
bool move_edges(Model& model, const LightGoal& goal, int scale) {
  model.offset.amount = {};
  const Measure measured = measure(Canvas(model, scale));
  int channel = 0;
  for (int c = 1; c < (model.alpha == AlphaMode::opaque ? 3 : 4); ++c) {
    if (std::abs(shortfall(measured, goal, c)) > std::abs(shortfall(measured, goal, channel)))
      channel = c;
  }

  Profile& stops = model.profile;
  const std::vector<float> falls = falls_of(stops, channel);
  float light_per_texel = 0;
  for (std::size_t i = 1; i < stops.size(); ++i) {
    const float swept = pi * (falls[i - 1] * stops[i - 1].radius + falls[i] * stops[i].radius);
    light_per_texel += (stops[i - 1].colour - stops[i].colour)[channel] * swept;
  }
  light_per_texel *= model.shape.stretch / model.size.area();
  const float missing = goal.light[channel] - measured.light[channel];
  if (std::abs(missing) >= goal.edge_play * light_per_texel) return false;

  float previous = 0;
  for (std::size_t i = 0; i < stops.size(); ++i) {
    previous = stops[i].radius =
        std::max(previous, stops[i].radius + falls[i] * missing / light_per_texel);
  }
  return true;
}

}  // namespace

// Clipping makes the light of a coarser drawing differ, by less the more texels share that light.
int measuring_scale(const Model& model, const Image& source, int scale) {
  constexpr float enough_texels = 16384;
  const int upsampling = model.detail.width() / model.size.width;
  if (upsampling == 1) return scale;         // nothing has confined its ringing
  if (scale < 2 * upsampling) return scale;  // a coarser one would save little
  const float texels_lit = square(brightest_colour(mean(source))) * source.size().area() /
                           (brightest_colour(mean_square(source)) + 1e-30F);
  int coarse = std::max(2, upsampling);
  while (coarse < scale && texels_lit * square(coarse) < enough_texels) coarse *= 2;
  return std::min(coarse, scale);
}

bool restore_light_gently(Model& model, const Image& source, const LightGoal& goal,
                          const Rgba& most) {
  constexpr int most_moves = 3;
  const int scale = measuring_scale(model, source, goal.scale);
  model.offset.fade = CodeTable::of(model.colour_space).light(narrowest_fade);
  for (int moves = 0;; ++moves) {
    if (solve(Canvas(model, scale), goal, most, model.offset) <= goal.not_worth_force) return true;
    if (moves == most_moves || model.profile.empty() || !move_edges(model, goal, scale))
      return false;
  }
}

void restore_light_anyhow(Model& model, const LightGoal& goal) {
  model.offset.fade = model.ceiling / 2;
  solve(Canvas(model, goal.scale), goal, Rgba::all(model.offset.fade), model.offset);
}

}  // namespace sunbake::baking
