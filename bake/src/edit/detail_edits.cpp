// What a detail layer must do when its rings are changed.
#include <map>

#include "draw/kernels.hpp"
#include "draw/paint_rows.hpp"
#include "model/validate.hpp"
#include "numeric/filters.hpp"
#include "numeric/pictures.hpp"
#include "sunbake/bake.hpp"
#include "sunbake/edit.hpp"

namespace sunbake {
namespace {

using namespace baking;

/// Not clipped.
Image rings_of(const Model& model, const Profile& profile, int upsampling) {
  Image picture({model.size.width * upsampling, model.size.height * upsampling});
  if (profile.empty()) return picture;
  const RingTable table(model.shape, profile, model.size, upsampling);
  Planes row(picture.width(), 4);
  for (int y = 0; y < picture.height(); ++y) {
    kernels().paint_rings(table, y, row);
    kernels().join_row(row, picture.row(y));
  }
  return picture;
}

/// Medians, which rays do not lift, of rings half a texel wide.
Profile median_profile(const Image& light, const Shape& shape) {
  const RingMetric metric(shape);
  const int stride = 1 + std::max(light.width(), light.height()) / 512;
  std::map<int, std::vector<Rgba>> rings;
  for (int y = 0; y < light.height(); y += stride) {
    for (int x = 0; x < light.width(); x += stride)
      rings[static_cast<int>(2 * metric.at(x + 0.5F, y + 0.5F).radius)].push_back(light(x, y));
  }
  Profile profile;
  for (auto& [ring, texels] : rings) {
    Stop& stop = profile.emplace_back(Stop{profile.empty() ? 0 : (ring + 0.5F) / 2});
    const auto middle = texels.begin() + std::ssize(texels) / 2;
    for (int c = 0; c < 4; ++c) {
      std::nth_element(texels.begin(), middle, texels.end(),
                       [c](const Rgba& a, const Rgba& b) { return a[c] < b[c]; });
      stop.colour[c] = (*middle)[c];
    }
  }
  return profile;
}

/// Catmull-Rom, at a place in the layer's own pixels. Past a clamped edge it adds no light.
Rgba sample(const Image& detail, Wrapping wrap, float x, float y) {
  const auto [width, height] = detail.size();
  const auto past = [](float place, int side, Wrap mode) {
    return mode == Wrap::clamp ? std::max(-place, place - side) : 0;
  };
  const float outside = std::max(past(x, width, wrap.x), past(y, height, wrap.y));
  x = std::clamp(x - 0.5F, -1e6F, 1e6F);
  y = std::clamp(y - 0.5F, -1e6F, 1e6F);
  const float left = std::floor(x);
  const float top = std::floor(y);
  const std::array<float, 4> across = catmull_rom(x - left);
  const std::array<float, 4> down = catmull_rom(y - top);
  std::array<int, 4> columns{};
  for (int i = 0; i < 4; ++i) columns[i] = wrapped(static_cast<int>(left) + i - 1, width, wrap.x);
  Rgba total;
  for (int j = 0; j < 4; ++j) {
    const Rgba* row = &detail(0, wrapped(static_cast<int>(top) + j - 1, height, wrap.y));
    Rgba line;
    for (int i = 0; i < 4; ++i) line += row[columns[i]] * across[i];
    total += line * down[j];
  }
  return mix(total, min(total, {}), smoothstep(outside));
}

}  // namespace

Model with_profile(Model model, Profile profile) {
  std::swap(model.profile, profile);
  validate(model);
  const int side = std::max(model.size.width, model.size.height);
  const int upsampling = !model.detail.empty() ? model.detail.width() / model.size.width
                         : side <= 128         ? 4
                         : side <= 1024        ? 2
                                               : 1;
  const Image before = rings_of(model, profile, upsampling);
  const Image after = rings_of(model, model.profile, upsampling);
  model.detail = tabulate(before.size(), [&](int x, int y) {
    return (before(x, y) - after(x, y)) + (model.detail.empty() ? Rgba{} : model.detail(x, y));
  });
  return model;
}

Model with_rings(Model model) {
  if (!model.profile.empty() || model.detail.empty() || !model.cells.empty()) return model;
  const Source source = as_source(model, 1);
  const Model round = find_model(source, {.detail = Detail::round, .scale = 1}).model;
  const Shape shape = round.profile.empty() ? model.shape : round.shape;
  const Profile profile = median_profile(source.light, shape);
  const Image rings = rings_of({.size = model.size, .shape = shape}, profile, 1);
  const Image left =
      tabulate(model.size, [&](int x, int y) { return source.light(x, y) - rings(x, y); });
  if (2 * sum(mean_square(left)) >= variance(source.light)) return model;
  model.shape = shape;
  return with_profile(std::move(model), profile);
}

Shape transformed(Shape shape, float about_x, float about_y, float zoom, float angle) {
  if (zoom == 1 && angle == 0) return shape;
  const Vector turn = direction(angle);
  const Vector offset{(shape.centre_x - about_x) * zoom, (shape.centre_y - about_y) * zoom};
  shape.centre_x = about_x + (offset.x * turn.x - offset.y * turn.y);
  shape.centre_y = about_y + (offset.x * turn.y + offset.y * turn.x);
  shape.angle += angle;
  return shape;
}

Image warped_detail(const Model& model, Size size, const Shape& shape, float zoom) {
  validate(model);
  validate(Model{.size = size, .shape = shape});
  if (!(zoom > 0)) throw Error("a zoom must be above 0");
  if (model.detail.empty()) return {};
  const RingMetric from(model.shape);
  const RingMetric to(shape);
  const int old_upsampling = model.detail.width() / model.size.width;
  const int upsampling = std::max(size.width, size.height) <= 128 ? 4 : old_upsampling;
  // Samples each way, so that a shrunken layer does not alias.
  const auto samples =
      static_cast<int>(std::clamp(old_upsampling / (zoom * upsampling) + 0.6F, 1.0F, 8.0F));

  const auto origin_of = [&](float x, float y) {
    const Vector offset{x - to.centre.x, y - to.centre.y};
    const float along = (to.along.x * offset.x + to.along.y * offset.y) / from.squeeze;
    const float across = to.across.x * offset.x + to.across.y * offset.y;
    const Vector way{from.along.x * along + from.across.x * across,
                     from.along.y * along + from.across.y * across};
    float share = 1 / zoom;
    if (from.sides + to.sides > 0) {
      const float radius = from.at(from.centre.x + way.x, from.centre.y + way.y).radius;
      share *= to.at(x, y).radius / std::max(radius, 1e-6F);
    }
    return Vector{(from.centre.x + way.x * share) * old_upsampling,
                  (from.centre.y + way.y * share) * old_upsampling};
  };
  // Past a clamped edge there is nothing to alias, and most of a shrunken layer's frame lies there.
  const auto is_past = [&](float place, int side, Wrap wrap) {
    return wrap == Wrap::clamp && (place < -samples || place > side + samples);
  };
  return tabulate({size.width * upsampling, size.height * upsampling}, [&](int x, int y) {
    const Vector middle = origin_of((x + 0.5F) / upsampling, (y + 0.5F) / upsampling);
    if (samples == 1 || is_past(middle.x, model.detail.width(), model.wrap.x) ||
        is_past(middle.y, model.detail.height(), model.wrap.y))
      return sample(model.detail, model.wrap, middle.x, middle.y);
    Rgba total;
    for (int j = 0; j < samples; ++j) {
      for (int i = 0; i < samples; ++i) {
        const Vector place = origin_of((x + (i + 0.5F) / samples) / upsampling,
                                       (y + (j + 0.5F) / samples) / upsampling);
        total += sample(model.detail, model.wrap, place.x, place.y);
      }
    }
    return total * (1.0F / square(samples));
  });
}

float highest_ceiling(const Model& model) {
  float ceiling = model.ceiling;
  for (const Cell& cell : model.cells) ceiling = std::max(ceiling, cell.model.ceiling);
  return ceiling;
}

Image light_at(const Model& model, int scale) {
  validate(model);
  output_size(model.size, scale);
  return draw_light(model, scale);
}

}  // namespace sunbake
