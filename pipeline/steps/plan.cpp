#include "pipeline/steps/plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "pipeline/sizes/fitting.hpp"

namespace sunbake::pipeline {
namespace {

int block_side_of(std::span<const Target> targets) {
  int side = 1;
  for (const Target& target : targets) side = std::max(side, traits_of(target.pixel).block_side);
  return side;
}

// For `auto`, the most that it may choose.
int largest_scale(Size size, int block_side, Settings settings) {
  const auto [rule, factor] = settings.analysis.scale;
  if (rule == Scale::Rule::automatic) {
    const int wanted = std::min(factor, max_output_side / std::max(size.width, size.height));
    return static_cast<int>(std::bit_floor<unsigned>(fitting_scale(size, wanted, 1, settings)));
  }
  if (rule == Scale::Rule::exact || settings.max_size)
    return fitting_scale(size, factor, block_side, settings);
  settings.max_size = usual_max_size;
  int scale = fitting_scale(size, factor, block_side, settings);
  while (!has_whole_blocks(size, scale, block_side)) ++scale;
  return scale;
}

int automatic_scale(Plan& plan, int block_side) {
  const int most = plan.analysis.scale;
  int least = 1;
  while (least < most && !has_whole_blocks(plan.loaded.source.light.size(), least, block_side))
    least *= 2;
  if (least == most) return most;
  if (!plan.loaded.model) plan.found = find_model(plan.loaded.source, plan.analysis);
  return sufficient_scale(scale_gains(plan.found ? plan.found->model : *plan.loaded.model), least,
                          most);
}

BakeRecord record_of(const Plan& plan, std::string hash, Settings settings) {
  const Source& source = plan.loaded.source;
  settings.alpha = source.alpha;
  settings.colour_space = source.colour_space;
  settings.wrap_x = source.wrap.x;
  settings.wrap_y = source.wrap.y;
  const bool rings_alone =
      plan.analysis.method == Method::rings ||
      (plan.analysis.method == Method::fit && plan.analysis.detail == Detail::round);
  return {.source_hash = std::move(hash),
          .source_size = plan.loaded.stored_size,
          .baked_from = source.light.size(),
          .cells = source.cells,
          .rings_alone = rings_alone && !plan.loaded.model,
          .of_ring_file = plan.loaded.model.has_value(),
          .settings = std::move(settings)};
}

std::vector<Warning> notes_on(const SourceFile& file, const Settings& settings, const Target& first,
                              int scale) {
  std::vector<Warning> notes;
  if (settings.formats.empty() && !file.model && file.storage.container != first.container &&
      file.storage.unwritable_pixel.empty()) {
    notes.push_back(
        {"other-format", fmt::format("its own format is only read, so it is written as {}",
                                     container_name(first.container))});
  }
  if (settings.analysis.scale == Scale() && !settings.max_size && scale < default_scale) {
    notes.push_back(
        {"lower-scale", fmt::format("it is baked at a scale of {}, to stay within {} texels "
                                    "a side; --scale or --max-size allows more",
                                    scale, usual_max_size)});
  }
  return notes;
}

}  // namespace

Analysis take_analysis(Plan& plan) {
  if (plan.loaded.model) return {*plan.loaded.model};
  Analysis analysis = plan.found ? std::exchange(plan.found, {}).value()
                                 : find_model(plan.loaded.source, plan.analysis);
  restore_light(plan.loaded.source, plan.analysis, analysis.model);
  return analysis;
}

void for_each_plan(const Job& job, const std::filesystem::path& folder,
                   const std::function<void(Plan)>& use) {
  SourceFile file = read_source(job);
  Settings settings = job.settings;
  settings.flip |= settings.formats.empty() && file.storage.flipped;
  std::vector<Target> targets = targets_of(job, file, folder);
  const Size size = fitting_size(file.size, settings);
  const int block_side = block_side_of(targets);
  int scale = largest_scale(size, block_side, settings);
  output_size(size, scale);  // Refuses before the work begins.
  const std::vector<Warning> notes = notes_on(file, settings, targets.front(), scale);
  const std::string hash = file.hash;

  for (bool is_first = true; !targets.empty(); is_first = false) {
    const auto reading_of = [&, above_white = file.brightest_colour > 1](const Target& target) {
      return std::pair(target.colour_space, above_white && traits_of(target.pixel).is_float);
    };
    const auto [colour_space, keep_hdr] = reading_of(targets.front());
    const auto others =
        std::stable_partition(targets.begin(), targets.end(),
                              [&, first = reading_of(targets.front())](const Target& target) {
                                return reading_of(target) == first;
                              });
    Plan plan{.targets = {targets.begin(), others},
              .analysis = {.method = settings.analysis.method,
                           .detail = settings.analysis.detail,
                           .scale = scale,
                           .enlarge = settings.analysis.enlarge},
              .source_pixel = file.storage.pixel};
    targets.erase(targets.begin(), others);
    plan.loaded = load_source(targets.empty() ? std::exchange(file, {}) : file, settings,
                              {size, colour_space, keep_hdr, std::nullopt, scale});
    plan.loaded.warnings.insert(plan.loaded.warnings.end(), notes.begin(), notes.end());
    if (is_first && settings.analysis.scale.rule == Scale::Rule::automatic) {
      scale = plan.analysis.scale = automatic_scale(plan, block_side);
      if (plan.loaded.model) {  // It is its own source, at the scale that it is drawn at.
        const Rgba clipped = plan.loaded.source.clipped_light;
        (plan.loaded.source = as_source(*plan.loaded.model, scale)).clipped_light = clipped;
      }
    }
    for (Target& target : plan.targets) {
      make_room_for_alpha(target, plan.loaded.source.alpha, settings);
      target.options.chunks = resized_chunks(target.options.chunks, plan.loaded.stored_size,
                                             output_size(size, scale), settings.flip);
    }
    plan.record = record_of(plan, hash, settings);
    use(std::move(plan));
  }
}

}  // namespace sunbake::pipeline
