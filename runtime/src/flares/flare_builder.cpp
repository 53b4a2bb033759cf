#include "sunbake/runtime/flare_builder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "flares/flare_batches.hpp"
#include "flares/host_view.hpp"
#include "flares/visibilities.hpp"

namespace sunbake::runtime {
namespace {

/// Empty if there is nothing wrong with it.
std::string_view fault_of(const FlareLight& light) {
  if (light.flare == nullptr) return "has no flare";
  const Beam beam = light.beam.value_or(Beam{{0, 0, 1}});
  const double all = dot(light.position, light.position) + light.radius + light.colour.red +
                     light.colour.green + light.colour.blue + light.intensity + light.scale +
                     light.visibility + light.depth_offset + dot(beam.direction, beam.direction) +
                     beam.inner_angle + beam.outer_angle;
  if (!std::isfinite(all)) return "holds a number that is not finite";
  if (std::min({light.radius, light.intensity, light.scale}) < 0) {
    return "has a radius, intensity or scale below 0";
  }
  if (light.at_infinity && light.position == Vec3{}) return "is at infinity in no direction";
  if (beam.direction == Vec3{}) return "has a beam with no direction";
  return {};
}

void check(std::span<const FlareLight> lights, const FlareFrame& frame) {
  if (lights.size() > FlareBuilder::max_lights) {
    throw Error(fmt::format("a frame has {} lights; the limit is {}", lights.size(),
                            FlareBuilder::max_lights));
  }
  if (!(frame.seconds >= 0)) throw Error("a frame's seconds must be 0 or more");
  for (std::size_t i = 0; i < lights.size(); ++i) {
    const std::string_view fault = fault_of(lights[i]);
    if (!fault.empty()) throw Error(fmt::format("light {} {}", i, fault));
  }
}

double share_of_beam(const Beam& beam, Vec3 to_eye) {
  const double angle = std::acos(std::clamp(dot(normalised(beam.direction), to_eye), -1.0, 1.0));
  if (angle <= beam.inner_angle) return 1;
  if (angle >= beam.outer_angle) return 0;
  return (beam.outer_angle - angle) / (beam.outer_angle - beam.inner_angle);
}

double unprobed_share(const FlareLight& light, double on_screen) {
  return std::clamp(light.visibility, 0.0, 1.0) * (light.flare->off_screen ? 1 : on_screen);
}

SeenLight seen_light(const FlareLight& light, const Sighting& sighting, double visibility) {
  const Flare& flare = *light.flare;
  SeenLight seen{.pixel = sighting.pixel,
                 .depth = sighting.depth,
                 .tangent = sighting.tangent,
                 .edge = sighting.edge,
                 .visibility = visibility,
                 .brightness = light.beam ? share_of_beam(*light.beam, sighting.to_eye) : 1,
                 .colour = light.colour,
                 .intensity = light.intensity,
                 .scale = light.scale};
  seen.strength = seen.faded_by(flare.strength);
  if (sighting.distance) {
    seen.strength *= flare.strength_by_distance.at(*sighting.distance);
    seen.scale *= flare.size_by_distance.at(*sighting.distance);
  }
  return seen;
}

}  // namespace

class FlareBuilder::State {
 public:
  State(Textures& textures, const FlareOptions& options, Occlusion occlusion)
      : textures_(textures), occlusion_(occlusion) {
    list_.encoding = options.encoding;
  }

  const DrawList& build(std::span<const FlareLight> lights, const FlareFrame& frame) {
    check(lights, frame);
    const HostView view(frame.camera);
    visibilities.begin_frame(lights, frame.cut);
    probes.clear();
    batches_.clear();
    list_.clear();
    list_.projection = {view.lens().screen, view.lens().scale};
    list_.host_depth = view.host_depth();

    for (std::size_t i = 0; i < lights.size(); ++i) {
      const FlareLight& light = lights[i];
      const auto flare = batches_.add_flare(*light.flare, textures_, view.lens(), list_.encoding);
      Visibilities::Light& known = visibilities[i];
      const std::optional<Sighting> sighting = view.sight(light);
      if (!sighting) {
        forget_measurement(known);
        known.faded = 0;
        continue;
      }
      const double on_screen = view.share_on_screen(*sighting);
      if (const auto target = target_visibility(light, *sighting, on_screen, known)) {
        known.fade_toward(*target, *light.flare, frame.seconds);
      }
      const Layer at_depth = light.at_infinity ? Layer::background : Layer::world;
      const Layer layer = frame.has_depth ? at_depth : Layer::overlay;
      const SeenLight seen = seen_light(light, *sighting, known.faded.value_or(0));
      if (known.faded || occlusion_ != Occlusion::weighted) {
        batches_.add_light(flare, seen, layer);
      } else {
        const auto probe = static_cast<std::uint32_t>(probes.size() - 1);
        batches_.add_light(flare, seen_light(light, *sighting, unprobed_share(light, on_screen)),
                           layer, {{probe, seen.strength}});
      }
    }
    batches_.draw(list_);
    return list_;
  }

  std::span<const ProbeWeight> weights() const { return batches_.weights(); }

  Visibilities visibilities;
  std::vector<Probe> probes;

 private:
  void forget_measurement(Visibilities::Light& known) const {
    known.measured.reset();
    known.oldest_answer = visibilities.frame();
  }

  /// Asks for a new measurement too. None while the light waits for its first.
  std::optional<double> target_visibility(const FlareLight& light, const Sighting& sighting,
                                          double on_screen, Visibilities::Light& known) {
    const double unprobed = unprobed_share(light, on_screen);
    if (occlusion_ == Occlusion::supplied || !light.depth_test) {
      forget_measurement(known);
      return unprobed;
    }
    // Past the edge the depth buffer knows nothing, and a sliver is too few pixels to go by.
    constexpr double sliver = 0.05;
    if (on_screen > sliver) {
      probes.push_back(
          {sighting.pixel, sighting.radius, sighting.depth, known.key, visibilities.frame()});
      return known.measured ? std::optional(unprobed * *known.measured) : std::nullopt;
    }
    if (light.flare->off_screen) return unprobed * known.measured.value_or(1);
    forget_measurement(known);
    return 0;
  }

  Textures& textures_;
  Occlusion occlusion_;
  FlareBatches batches_;
  DrawList list_;
};

FlareBuilder::FlareBuilder(Textures& textures, const FlareOptions& options, Occlusion occlusion)
    : state_(std::make_unique<State>(textures, options, occlusion)) {}
FlareBuilder::~FlareBuilder() = default;
FlareBuilder::FlareBuilder(FlareBuilder&&) noexcept = default;
FlareBuilder& FlareBuilder::operator=(FlareBuilder&&) noexcept = default;

const DrawList& FlareBuilder::build(std::span<const FlareLight> lights, const FlareFrame& frame) {
  return state_->build(lights, frame);
}

std::span<const Probe> FlareBuilder::probes() const {
  return state_->probes;
}

std::span<const ProbeWeight> FlareBuilder::weights() const {
  return state_->weights();
}

void FlareBuilder::answer(const Probe& probe, double share) {
  state_->visibilities.answer(probe, share);
}

double FlareBuilder::visibility(std::size_t light) const {
  const auto lights = state_->visibilities.lights();
  if (light >= lights.size()) {
    throw Error(fmt::format("there is no light {}: the last frame had {}", light, lights.size()));
  }
  return lights[light].faded.value_or(0);
}

}  // namespace sunbake::runtime
