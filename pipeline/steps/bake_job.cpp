#include "pipeline/steps/bake_job.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "pipeline/jobs/parallel.hpp"
#include "pipeline/results/redraw.hpp"
#include "pipeline/results/verdict.hpp"
#include "pipeline/sources/places.hpp"
#include "pipeline/sources/warnings.hpp"
#include "pipeline/steps/measure.hpp"
#include "pipeline/steps/png_mips.hpp"
#include "pipeline/steps/safe_way.hpp"
#include "pipeline/steps/settle.hpp"
#include "pipeline/steps/target.hpp"

namespace sunbake::pipeline {
namespace {

// The targets that share a pixel format: each strip is encoded and measured once for them all.
struct Encoding {
  TextureInfo info;
  Checker checker;
  std::vector<TargetWriter*> writers;

  void add(const Strip& strip) {
    Bytes buffer;
    const std::span<const std::byte> rows = encode_strip(strip, info, buffer);
    measure_rows(checker, strip.level, strip.first_row, {info.pixel, strip.size, rows});
    for (TargetWriter* writer : writers) writer->write(strip.level, strip.first_row, rows);
  }
};

DrawOptions draw_options(std::span<const Target> targets, int scale) {
  const auto is_rounded = [](const Target& target) {
    return !traits_of(target.pixel).from_unrounded;
  };
  return {.scale = scale,
          .mips = std::ranges::any_of(targets, &Target::mips),
          .rounded = std::ranges::any_of(targets, is_rounded),
          .unrounded = !std::ranges::all_of(targets, is_rounded)};
}

CheckResult level_zero_alone(CheckResult check) {
  check.levels.resize(1);
  check.light_passed = check.levels.front().light_passed;
  check.border_passed = check.levels.front().border_passed;
  check.mips_passed = check.chain_passed = true;
  return check;
}

// A model drawn into every target and checked. No file is replaced until the writers commit.
struct Draft {
  std::vector<TargetWriter> writers;  // One for each target,
  std::vector<CheckResult> checks;    // as of these.
  std::vector<Warning> warnings;
  Redraw redraw = Redraw::ring_file;

  int faults() const {
    int count = 0;
    for (const CheckResult& check : checks) count += fault_count(check);
    return count;
  }
  void warn(Warning warning) { warnings.push_back(std::move(warning)); }
};

// What the drafts of one job have in common.
struct Task {
  std::span<const Target> targets;
  const LoadedSource& loaded;
  const Settings& settings;
  Destination& destination;
  const std::stop_token& stop;
};

TextureInfo info_of(const Task& task, const Model& model, const DrawOptions& options) {
  TextureInfo info = texture_info(model, options);
  info.flipped = task.settings.flip;
  // A sprite keeps the size of its file, in whose texels a resized sheet's cells cannot be told.
  if (model.size != task.loaded.stored_size) info.cells.clear();
  info.source_size = task.loaded.stored_size;
  return info;
}

Draft draw_draft(const Task& task, const Model& model) {
  const Source& source = task.loaded.source;
  const CheckLimits& limits = task.settings.limits;
  const DrawOptions options = draw_options(task.targets, task.settings.analysis.scale);
  TextureInfo info = info_of(task, model, options);

  Draft draft;
  draft.writers.reserve(task.targets.size());  // The encodings point at them.
  std::map<PixelFormat, Encoding> encodings;
  for (const Target& target : task.targets) {
    info.pixel = target.pixel;
    if (!encodings.contains(info.pixel)) {
      encodings.emplace(info.pixel, Encoding{info, Checker(source, info)});
    }
    encodings.at(info.pixel)
        .writers.push_back(
            &draft.writers.emplace_back(target, info, task.settings, task.destination));
  }

  draw(model, options, [&](const Strip& strip) {
    stop_if_asked(task.stop);
    for (auto& [pixel, encoding] : encodings) encoding.add(strip);
  });

  std::map<PixelFormat, CheckResult> checks;
  for (auto& [pixel, encoding] : encodings) {
    checks.emplace(pixel, encoding.checker.finish(limits)).first->second.drawn_back = {};
  }
  for (std::size_t i = 0; i < task.targets.size(); ++i) {
    const CheckResult& check = checks.at(task.targets[i].pixel);
    if (const std::optional<Texture> read_back = draft.writers[i].finish()) {
      draft.checks.push_back(
          measure_texture(source, *read_back, task.targets[i].container, limits));
    } else {
      draft.checks.push_back(task.targets[i].mips ? check : level_zero_alone(check));
    }
  }
  return draft;
}

Draft draft_picture(const Task& task, const AnalysisOptions& options) {
  const Analysis analysis = analyse(task.loaded.source, options);
  Draft draft = draw_draft(task, analysis.model);
  draft.warnings = warnings_about(analysis, task.loaded.source, options);
  draft.redraw = redraw_of(analysis.model, options);
  return draft;
}

Draft best_draft(const Task& task) {
  if (task.loaded.model) return draw_draft(task, *task.loaded.model);
  return best_attempt(task.settings.analysis,
                      [&](const AnalysisOptions& options) { return draft_picture(task, options); });
}

std::uint64_t video_bytes(Size size, PixelFormat pixel) {
  std::uint64_t bytes = 0;
  for (int level = 0; level < full_level_count(size); ++level) {
    bytes += byte_count(level_size(size, level), pixel);
  }
  return bytes;
}

void bake_targets(const Task& task, Outcome& outcome, Footprint& footprint) {
  add_source(outcome, task.loaded);
  Draft draft = best_draft(task);
  for (TargetWriter& writer : draft.writers) writer.commit();
  outcome.redraw = draft.redraw;
  for (const Warning& warning : draft.warnings) add_warning(outcome, warning);
  for (std::size_t i = 0; i < task.targets.size(); ++i) {
    const Target& target = task.targets[i];
    footprint.video += video_bytes(draft.checks[i].levels.front().size, target.pixel);
    add_measured(outcome, target.file, OutputState::baked, std::move(draft.checks[i]),
                 Unlikeness::warns);
    if (task.destination.is_archive()) continue;
    for (const auto& file : draft.writers[i].files()) footprint.disk += size_on_disk(file);
    if (!target.mips && has_mip_files(target.file, task.settings)) {
      add_warning(outcome, old_mips_warning(target.file, task.settings));
    }
  }
}

Warning other_format_warning(Container written) {
  return {"other-format", fmt::format("its own format is only read, so it is written as {}",
                                      container_name(written))};
}

}  // namespace

Growth bake_job(const Job& job, Destination& destination, const std::stop_token& stop,
                Outcome& outcome) {
  const Job plan = settled(job);
  std::vector<Target> targets = targets_of(plan, destination.root());
  const auto floats = std::ranges::count_if(targets, &Target::is_float);
  LoadedSource loaded = load_source(plan, floats > 0);
  if (plan.storage && !loaded.model && plan.storage->container != targets.front().container) {
    add_warning(outcome, other_format_warning(targets.front().container));
  }

  Growth growth{.before = {.disk = job.frame.value_or(0) == 0 ? size_on_disk(job.source) : 0,
                           .video = video_bytes(loaded.stored_size, loaded.storage.pixel)}};
  const auto bake = [&](std::span<const Target> some, const LoadedSource& from) {
    bake_targets({some, from, plan.settings, destination, stop}, outcome, growth.after);
  };
  // A source that passes 1 is two pictures: as it is for floats, and clipped for the rest.
  if (loaded.source.peak > 1 && floats > 0 && floats < std::ssize(targets)) {
    std::stable_partition(targets.begin(), targets.end(), std::mem_fn(&Target::is_float));
    bake(std::span(targets).first(floats), std::exchange(loaded, {}));
    bake(std::span(targets).subspan(floats), load_source(plan, false));
  } else {
    bake(targets, loaded);
  }
  return growth;
}

}  // namespace sunbake::pipeline
