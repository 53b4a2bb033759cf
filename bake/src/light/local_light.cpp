#include "light/local_light.hpp"

#include <limits>

#include "draw/paint_rows.hpp"
#include "light/offset.hpp"
#include "numeric/filters.hpp"
#include "numeric/pictures.hpp"

namespace sunbake::baking {
namespace {

constexpr int most_rounds = 6;

/// The first round looks at 3 x 3 texels. Later ones look ever wider, for what had no room nearby.
constexpr int most_octaves = 6;

/// A channel is settled within this share of its light, where the offset too leaves it alone.
constexpr float settled_share = 1e-4F;

/// Beyond this share of the way to a limit, rounds would overshoot each other.
constexpr float longest_step = 0.9F;

/// The mean over a bell that doubles in width with each octave.
Image around(Image picture, int octaves, Wrapping wrap) {
  // Mirrored, what lies near an edge counts as much as the rest.
  const auto closed = [](Wrap way) { return way == Wrap::clamp ? Wrap::mirror : way; };
  for (int octave = 0; octave < octaves; ++octave)
    picture = blur(picture, 1 << octave, {closed(wrap.x), closed(wrap.y)});
  return picture;
}

/// The part of `nearby` that each texel lacks itself. Beside a softened edge, one that is right
/// would otherwise pay for its neighbour's excess, and be drawn as a dark line.
Image own_part(const Image& own, const Image& nearby) {
  return tabulate(own.size(), [&](int x, int y) {
    return clamp(nearby(x, y), min(own(x, y), {}), max(own(x, y), {}));
  });
}

/// For each texel and channel: the share of the way to the ceiling, or if negative to the floor.
Image find_steps(const Image& error, const Image& drawn, const Image& floor, const Image& ceiling,
                 int octaves, Wrapping wrap) {
  const auto room_around = [&](const Image& high, const Image& low) {
    return around(
        tabulate(error.size(), [&](int x, int y) { return max(high(x, y) - low(x, y), {}); }),
        octaves, wrap);
  };
  const Image up = room_around(ceiling, drawn);
  const Image down = room_around(drawn, floor);
  const Rgba least_room = Rgba::all(byte_step / 16);
  return tabulate(error.size(), [&](int x, int y) {
    const Rgba step = divide(max(error(x, y), {}), up(x, y) + least_room) +
                      divide(min(error(x, y), {}), down(x, y) + least_room);
    return clamp(step, Rgba::all(-longest_step), Rgba::all(longest_step));
  });
}

void take_steps(const Image& steps, const Aim& aim, Model& model) {
  const int upsampling = model.detail.width() / model.size.width;
  const std::vector<Place> columns = places_along(model.size.width, upsampling);
  const std::vector<Place> rows = places_along(model.size.height, upsampling);
  // At the layer's own scale each row is painted from that row alone, so it can change in place.
  paint_rows(Canvas(model, upsampling), [&](int y, std::span<const Rgba> light) {
    const FineRow row_steps(steps, rows[y], model.wrap);
    const Aim::Row bounds(aim, rows[y]);
    const auto detail = model.detail.row(y);
    for (std::size_t x = 0; x < detail.size(); ++x) {
      const Place at = columns[x];
      const Rgba step = row_steps[at];
      detail[x] += max(step, {}) * max(bounds.ceiling(at) - light[x], {}) +
                   min(step, {}) * max(light[x] - bounds.floor(at), {});
    }
  });
}

}  // namespace

void keep_local_light(Model& model, const Aim& aim, int scale) {
  model.offset = {};
  if (model.detail.empty()) model.detail = Image(model.size);
  const int coarse = measuring_scale(model, aim.texels(), scale, Measuring::rough);
  const Rgba settled = mean(aim.texels()) * settled_share + Rgba::all(1e-9F);
  const int upsampling = model.detail.width() / model.size.width;
  const Image floor = aim.mean_floor(upsampling);
  const Image ceiling = aim.mean_ceiling(upsampling);
  float last_miss = std::numeric_limits<float>::infinity();
  for (int round = 0; round < most_rounds; ++round) {
    const int octaves = std::min(1 << round, most_octaves);
    const Image drawn = downsample(model, coarse);
    Image error =
        tabulate(model.size, [&](int x, int y) { return aim.texels()(x, y) - drawn(x, y); });
    const float miss = largest(divide(abs(mean(error)), settled));
    // The first round is for the errors that cancel each other.
    if (round > 0 && (miss < 1 || (round > 1 && miss > 0.9F * last_miss))) return;
    last_miss = miss;
    error = round == 0 ? own_part(error, around(error, octaves, model.wrap))
                       : around(std::move(error), octaves, model.wrap);
    take_steps(find_steps(error, drawn, floor, ceiling, octaves, model.wrap), aim, model);
  }
}

}  // namespace sunbake::baking
