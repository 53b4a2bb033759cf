// From a fitted model, which has hundreds of stops, to a document that a person can edit.
#include <algorithm>
#include <cmath>
#include <limits>

#include "pipeline/api/ring_document.hpp"
#include "pipeline/rings/detail_picture.hpp"
#include "sunbake/edit.hpp"

namespace sunbake::pipeline {
namespace {

constexpr std::size_t handy_stops = 12;

/// Of what the stops miss, in 8-bit steps. Under the first, no detail need make up for it. Over the
/// second, a fit may be sharper than its detail can be, and earns a stop however many there are.
constexpr float unseen_miss = 0.05F;
constexpr float plain_miss = 12;

/// The eye judges by ratios, down to about this.
constexpr float dark = 0.1F;

struct FewStops {
  Profile profile;
  float miss = 0;
};

/// Douglas and Peucker's method, worst stop first. The ends and the hard edges stay.
FewStops few_stops(const Profile& all, float largest_miss) {
  std::vector<bool> is_kept(all.size());
  std::size_t count = 0;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const bool ends_edge = i > 0 && all[i].radius == all[i - 1].radius;
    const bool starts_edge = i + 1 < all.size() && all[i].radius == all[i + 1].radius;
    is_kept[i] = i == 0 || i + 1 == all.size() || starts_edge || ends_edge;
    count += is_kept[i] && !ends_edge ? 1 : 0;
  }
  for (;; ++count) {
    FewStops few;
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (is_kept[i]) few.profile.push_back(all[i]);
    }
    std::pair<float, std::size_t> worst;
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (is_kept[i]) continue;
      const Rgba apart = colour_at(few.profile, all[i].radius) - all[i].colour;
      for (int c = 0; c < 4; ++c) {
        few.miss =
            std::max(few.miss, std::abs(apart[c]) * full_scale / std::max(1.0F, all[i].colour[c]));
        const float seen =
            std::abs(apart[c]) / (count < handy_stops ? dark + std::abs(all[i].colour[c])
                                                      : std::max(1.0F, all[i].colour[c]));
        worst = std::max(worst, {seen, i});
      }
    }
    if (few.miss < (count < handy_stops ? unseen_miss : largest_miss)) return few;
    is_kept[worst.second] = true;
  }
}

float rounded(float value, float parts) {
  return std::round(value * parts) / parts + 0.0F;
}

Rgba typed_colour(Rgba light, const Model& model, float parts) {
  if (model.alpha == AlphaMode::straight) {
    // Colour is written divided by alpha, but still counts under none if the detail adds some.
    const float least = 1 / (parts * full_scale);
    float& alpha = light[alpha_channel];
    const float colour = std::max({std::abs(light[0]), std::abs(light[1]), std::abs(light[2])});
    if (std::abs(alpha) < least && (parts == 1 || model.detail.empty() || colour < least))
      return {};
    if (std::abs(alpha) < least) alpha = least;
  }
  Rgba typed = typed_of(light, model.alpha, model.colour_space);
  for (float& value : typed.channels) value = rounded(value, parts);
  if (model.alpha == AlphaMode::opaque) typed[alpha_channel] = full_scale;
  return typed;
}

/// `is_rough`: a detail layer will make up for whole numbers, which it cannot at a hard edge.
std::vector<TypedStop> typed_stops(const Profile& profile, const Model& model, bool is_rough) {
  std::vector<TypedStop> stops;
  for (std::size_t i = 0; i < profile.size(); ++i) {
    const bool is_edge = i + 1 < profile.size() && profile[i + 1].radius == profile[i].radius;
    const bool is_exact = is_edge || !is_rough;
    const Rgba light = is_exact ? profile[i].colour : max(profile[i].colour, {});
    TypedStop stop{rounded(profile[i].radius, is_exact ? 1000 : 100),
                   typed_colour(light, model, is_exact ? 100 : 1)};
    if (is_edge) stop.outside = typed_colour(profile[++i].colour, model, 100);
    if (stops.empty() || stop.radius > stops.back().radius) {
      stops.push_back(stop);
    } else {
      stops.back().outside = stop.outside.value_or(stop.colour);
    }
  }
  // The last colour is held, so a stop that repeats it says nothing.
  while (stops.size() > 1 && !stops.back().outside &&
         stops.back().colour == stops.end()[-2].outside.value_or(stops.end()[-2].colour))
    stops.pop_back();
  return stops;
}

Drawing drawing_of(Model model, bool may_add_detail) {
  // Rings that come out of the detail layer hold nothing that it cannot take back.
  const float largest_miss = model.profile.empty() ? std::numeric_limits<float>::max() : plain_miss;
  if (may_add_detail) model = with_rings(std::move(model));
  const FewStops few = may_add_detail
                           ? few_stops(model.profile, largest_miss)
                           : FewStops{simplify(model.profile, 2 * unseen_miss / full_scale)};
  const bool is_rough = few.miss >= unseen_miss;
  Drawing drawing{.size = model.size,
                  .border = border_of(model),
                  .thin_border = model.thin_border,
                  .wrap = model.wrap,
                  .ceiling = model.ceiling * full_scale,
                  .rings = {model.shape, typed_stops(few.profile, model, is_rough)},
                  .offset = model.offset.amount * full_scale,
                  .offset_fade = model.offset.fade * full_scale};
  if (model.ground) drawing.ground = typed_colour(*model.ground, model, 100);
  if (is_rough) {
    Profile typed = model_of({model.alpha, model.colour_space, drawing}).profile;
    model = with_profile(std::move(model), std::move(typed));
  }
  const float strength = std::ceil(detail_peak(model.detail, model.alpha) * full_scale);
  if (strength == 0) return drawing;
  for (Rgba& value : model.detail.values()) value = value * (full_scale / strength);
  drawing.detail = {std::make_shared<Image>(std::move(model.detail)), strength, model.shape};
  return drawing;
}

}  // namespace

RingDocument document_of(const Model& model, Saved saved) {
  // The details of a sheet share one picture, at up to four times its size.
  const bool has_room = saved == Saved::cell_by_cell ||
                        4 * std::max(model.size.width, model.size.height) <= max_source_side;
  RingDocument document{model.alpha, model.colour_space, drawing_of(model, model.cells.empty())};
  for (const Cell& cell : model.cells) {
    Drawing& drawing = document.cells.emplace_back(drawing_of(cell.model, has_room));
    drawing.x = cell.x;
    drawing.y = cell.y;
  }
  return document;
}

}  // namespace sunbake::pipeline
