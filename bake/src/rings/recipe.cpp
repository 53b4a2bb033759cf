// The rays, and the recipe from end to end.
#include "rings/recipe.hpp"

#include "numeric/colour.hpp"
#include "numeric/parallel.hpp"
#include "numeric/pictures.hpp"

namespace sunbake::baking::recipe {
namespace {

/// Detail::automatic keeps rays whose amplitude is over 2% of the picture's.
constexpr float least_ray_variance = 0.02F * 0.02F;

}  // namespace

Image find_rays(const Image& picture, Vector centre, const Profile& rings) {
  const auto from_centre = [&](int x, int y) {
    return Vector{x + 0.5F - centre.x, y + 0.5F - centre.y};
  };
  Image left_over(picture.size());
  for_each_row(picture.size(), [&](int y) {
    for (int x = 0; x < picture.width(); ++x) {
      left_over(x, y) = picture(x, y) - colour_at(rings, length(from_centre(x, y)));
    }
  });

  Image rays(picture.size());
  for_each_row(picture.size(), [&](int y) {
    for (int x = 0; x < picture.width(); ++x) {
      const Vector outward = from_centre(x, y);
      const float distance = std::max(length(outward), 1e-6F);
      Rgba total;
      for (int k = -2; k <= 2; ++k) {
        total += bilinear(left_over, x + 0.5F + k * outward.x / distance,
                          y + 0.5F + k * outward.y / distance);
      }
      rays(x, y) = per_channel(total * 0.2F, level, [](float value, float step) {
        return std::abs(value) > step / 2 ? value : 0;
      });
    }
  });
  return rays;
}

void analyse(const Source& source, Detail detail, Analysis& analysis) {
  const Vector centre = roundest_centre(source.light);
  const std::vector<Bin> bins = bin_by_distance(source.light, centre);
  const std::vector<Step> steps = find_steps(bins);
  for (const Step& step : steps) {
    const float half_ramp = std::min(step.radius - step.from, step.to - step.radius);
    analysis.edges.push_back({step.radius, step.smooth ? 2 * half_ramp : 0});
  }
  Model& model = analysis.model;
  model.shape = {centre.x, centre.y};
  model.profile = draw_profile(bins, steps, 0);

  Image rays = find_rays(source.light, centre, draw_profile(bins, steps, 1));
  analysis.not_round = std::min(1.0F, variance(rays) / std::max(variance(source.light), 1e-12F));
  if (detail == Detail::rays ||
      (detail == Detail::automatic && analysis.not_round > least_ray_variance)) {
    model.detail = std::move(rays);
  }
}

}  // namespace sunbake::baking::recipe
