#include "pipeline/steps/plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "pipeline/api/files.hpp"
#include "pipeline/api/options.hpp"
#include "pipeline/sizes/fitting.hpp"
#include "pipeline/sources/colour_key.hpp"
#include "pipeline/sources/guide_picture.hpp"
#include "pipeline/steps/cutout.hpp"
#include "sunbake/edit.hpp"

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

Analysis find_at_most_scale(const Plan& plan) {
  AnalysisOptions options = plan.analysis;
  options.scale = plan.most_scale;
  return find_model(plan.loaded.source, options);
}

// Whether the user has asked for no more than a finer picture, of a source that shows no bands.
bool may_be_unchanged(const Plan& plan, const Settings& settings) {
  const Source& source = plan.loaded.source;
  return (settings.formats.empty() || preset_of(settings).prefers_tga) && settings.suffix.empty() &&
         !settings.pixel && !settings.flip && !settings.fade_border && !plan.loaded.model &&
         !(settings.keep_coverage > 0) && source.light.size() == plan.loaded.stored_size &&
         source.depth.widening == Widening::none;
}

void choose_scale(Plan& plan, int block_side, const Job& job) {
  while (plan.least_scale < plan.most_scale &&
         !has_whole_blocks(plan.loaded.source.light.size(), plan.least_scale, block_side))
    plan.least_scale *= 2;
  if (job.choice) {
    plan.analysis.scale = job.choice->scale;
    plan.found = std::exchange(job.choice->found, {});
    plan.is_unchanged = job.choice->is_unchanged;
  } else {
    if (!plan.loaded.model) plan.found = find_at_most_scale(plan);
    if (plan.least_scale < plan.most_scale)
      plan.gains = scale_gains(plan.found ? plan.found->model : plan.loaded.model.value());
    plan.analysis.scale = sufficient_scale(plan.gains, plan.least_scale, plan.most_scale);
    plan.is_unchanged =
        plan.analysis.scale == 1 && !job.is_edited() && may_be_unchanged(plan, job.settings);
  }
  if (plan.loaded.model) {  // It is its own source, at the scale that it is drawn at.
    const Rgba clipped = plan.loaded.source.clipped_light;
    (plan.loaded.source = as_source(*plan.loaded.model, plan.analysis.scale)).clipped_light =
        clipped;
  }
  Source& source = plan.loaded.source;
  for (Cell& cell : std::exchange(source.drawn_cells, {}))
    replace_cell(source, std::move(cell), plan.analysis.scale);
}

// Gives whether the bake is to hold the key again, as a game that reads this format expects.
bool settle_colour_key(const SourceFile& file, const Target& target, Settings& settings) {
  const Picture& in_game = file.replaced.image.empty() ? file.picture : file.replaced;
  if (in_game.image.empty() || !settings.formats.empty() || target.pixel != PixelFormat::rgba8 ||
      !is_lossless(target.container) || detect_alpha(in_game) != AlphaMode::opaque)
    return false;
  if (!settings.colour_key && settings.find_colour_key) settings.colour_key = likely_key(in_game);
  if (!settings.colour_key || !holds_key(*settings.colour_key, in_game)) return false;
  settings.colour_key = spelt_out(*settings.colour_key, in_game);
  // An edit's alpha stands for the key. One with neither is solid.
  return file.model ? file.model->alpha == AlphaMode::straight
                    : detect_alpha(file.picture) == AlphaMode::straight ||
                          holds_key(*settings.colour_key, file.picture);
}

void settle_coverage(const Job& job, const SourceFile& file, Settings& settings) {
  if (!settings.keep_coverage && file.storage.has_mips && !file.model &&
      detect_alpha(file.picture) == AlphaMode::straight &&
      mips_keep_coverage(read_texture(job.source)))
    settings.keep_coverage = 0.5F;
}

void fit_to_size(Target& target, Plan& plan, const Settings& settings) {
  const Size size = output_size(plan.loaded.source.light.size(), plan.analysis.scale);
  target.options.chunks =
      resized_chunks(target.options.chunks, plan.loaded.stored_size, size, settings.flip);
  if (!target.mips || !preset_of(settings).mips_need_pow2 || std::has_single_bit(size.area()))
    return;
  target.mips = false;
  plan.loaded.warnings.push_back(
      {"no-mips", fmt::format("it has no mips, since {} loads those only at powers of two; --pow2 "
                              "stretches it to such a size",
                              settings.engine)});
}

BakeRecord record_of(const Plan& plan, std::string hash, Settings settings) {
  const Source& source = plan.loaded.source;
  settings.alpha = source.alpha;
  if (source.alpha == AlphaMode::opaque) settings.keep_coverage.reset();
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

std::vector<Warning> notes_on(const Job& job, const SourceFile& file, const Target& first,
                              int scale) {
  const Settings& settings = job.settings;
  std::vector<Warning> notes;
  if (settings.formats.empty() && is_ring_file(job.stands_for())) {
    notes.push_back({"other-format", fmt::format("it names no source whose place to take, so it is "
                                                 "written as {}; add source = \"PICTURE\" to it",
                                                 first.file.filename().string())});
  } else if (settings.formats.empty() && file.storage.container != first.container &&
             file.storage.unwritable_pixel.empty() && !preset_of(settings).prefers_tga) {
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
  Analysis analysis = plan.found ? std::exchange(plan.found, {}).value() : find_at_most_scale(plan);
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
  const std::vector<Warning> notes = notes_on(job, file, targets.front(), scale);
  const std::string hash = file.hash;
  const bool is_keyed = settle_colour_key(file, targets.front(), settings);
  settle_coverage(job, file, settings);
  if (job.choice && job.choice->is_uncut) settings.grid = Size{1, 1};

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
                           .enlarge = settings.analysis.enlarge,
                           .rings = !job.choice || job.choice->has_rings,
                           .strength = settings.analysis.strength},
              .source_pixel = file.storage.pixel,
              .least_scale = scale,
              .most_scale = scale};
    targets.erase(targets.begin(), others);
    plan.loaded = load_source(targets.empty() ? std::exchange(file, {}) : file, settings,
                              {size, colour_space, keep_hdr, std::nullopt, scale});
    if (!job.guide.empty()) load_guide(job.guide, settings.flip, plan.loaded);
    plan.loaded.warnings.insert(plan.loaded.warnings.end(), notes.begin(), notes.end());
    if (is_first && settings.analysis.scale.rule == Scale::Rule::automatic) {
      plan.least_scale = 1;
      choose_scale(plan, block_side, job);
      scale = plan.analysis.scale;
    }
    for (Target& target : plan.targets) {
      if (!is_keyed) make_room_for_alpha(target, plan.loaded.source.alpha, settings);
      fit_to_size(target, plan, settings);
    }
    plan.record = record_of(plan, hash, settings);
    if (job.choice) plan.record.settings.analysis.scale = scale;  // Alone, it might get another.
    plan.record.is_keyed = is_keyed;
    plan.record.is_edited = job.is_edited();
    use(std::move(plan));
  }
}

bool would_look_the_same(Job job) try {
  job.settings.formats.clear();
  job.settings.analysis.scale = Scale::Rule::automatic;
  bool is_unchanged = false;
  for_each_plan(job, {}, [&](const Plan& plan) { is_unchanged = plan.is_unchanged; });
  return is_unchanged;
} catch (const Error&) {
  return false;
}

}  // namespace sunbake::pipeline
