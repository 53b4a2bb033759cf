#include "pipeline/steps/check_job.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "formats/platform/file_status.hpp"
#include "pipeline/jobs/outputs.hpp"
#include "pipeline/sizes/fitting.hpp"
#include "pipeline/sources/names.hpp"
#include "pipeline/sources/places.hpp"
#include "pipeline/steps/measure.hpp"
#include "pipeline/steps/png_mips.hpp"
#include "sunbake/read.hpp"
#include "text/case_fold.hpp"
#include "text/errors.hpp"
#include "text/figures.hpp"

namespace sunbake::pipeline {
namespace {

namespace fs = std::filesystem;

// The source as it was prepared for a bake like this one.
LoadedSource source_for(Job job, const fs::path& file, const TextureInfo& baked) {
  Settings& settings = job.settings;
  settings.flip |= baked.flipped;
  if (const auto format = container_named(file.extension().string())) settings.formats = {*format};
  settings.pixel = baked.pixel;
  settings.colour_space = settings.colour_space.value_or(baked.colour_space);
  if (!settings.alpha && baked.alpha == AlphaMode::separate) settings.alpha = baked.alpha;
  settings.analysis = {.method = Method::filter, .scale = 1};  // Nothing is to be enlarged.
  LoadedSource loaded = load_source(job, traits_of(baked.pixel).is_float, baked);
  if (loaded.model) {
    loaded.source = as_source(
        *loaded.model, std::clamp(baked.size.width / loaded.model->size.width, 1, max_scale));
  }
  return loaded;
}

bool is_enlargement(Size baked, Size source) {
  const int scale = baked.width / source.width;
  return baked == Size{scale * source.width, scale * source.height};
}

// Why the texture can be no bake of this source, whatever its texels; or nothing.
std::string header_failure(const TextureInfo& baked, const LoadedSource& loaded,
                           const Settings& settings, std::optional<int> scale) {
  const Source& source = loaded.source;
  const Size size = source.light.size();
  if (!is_enlargement(baked.size, size)) {
    return fmt::format("is {}, which is no whole multiple of its source's {}",
                       size_text(baked.size), size_text(size));
  }
  if (baked.source_size.value_or(loaded.stored_size) != loaded.stored_size) {
    return fmt::format("was baked from a source of {}, and this one is {}",
                       size_text(*baked.source_size), size_text(loaded.stored_size));
  }
  const int found = baked.size.width / size.width;
  if (fitting_scale(size, found, 1, settings) != found) {
    return fmt::format("is {}, which --max-size or --pow2 does not allow", size_text(baked.size));
  }
  if (scale) scale = fitting_scale(size, *scale, traits_of(baked.pixel).block_side, settings);
  if (scale && found != *scale) {
    return fmt::format("is {}, which is a scale of {}, not {}", size_text(baked.size), found,
                       *scale);
  }
  if (baked.alpha == AlphaMode::premultiplied && source.alpha == AlphaMode::straight) {
    return "is marked as premultiplied, and the source's alpha is straight; if it is not, give "
           "--alpha premultiplied";
  }
  return {};
}

std::vector<fs::path> find_bakes(const Job& job, const fs::path& folder) {
  const auto is_bake = [&](const fs::path& file) {
    // A source that lies in the same folder is no bake of itself.
    return is_present(file) && resolved(file) != resolved(job.source) &&
           !platform::is_same_file(file, job.source);
  };
  const fs::path same = output_path(job, folder, same_extension(job.source));
  const bool has_same = is_bake(same);

  std::vector<fs::path> bakes;
  for (const Container format : all_containers()) {
    const fs::path file = output_path(job, folder, extension_of(format));
    // Beside its own, sun.tga leaves the bake sun.jpg to the source sun.jpg.
    const bool is_anothers = has_same && file != same &&
                             is_present(fs::path(job.source).replace_extension(file.extension()));
    if (is_bake(file) && !is_anothers) bakes.push_back(file);
  }
  const auto is_same = [&](const fs::path& file) {
    return folded(file.string()) == folded(same.string());
  };
  if (has_same && std::ranges::none_of(bakes, is_same)) bakes.push_back(same);
  return bakes;
}

}  // namespace

std::vector<fs::path> bakes_in(const Job& job, const fs::path& baked) {
  return holds_files(baked) ? find_bakes(job, baked) : std::vector{baked};
}

Output missing_bake(const Job& job, const fs::path& baked) {
  return {baked / job.name,
          OutputState::missing,
          std::nullopt,
          {"no bake of " + job.source.string() + " is there, in any format"}};
}

std::optional<CheckedBake> check_file(const Job& job, const fs::path& file, const CheckRules& rules,
                                      Outcome& outcome) {
  Texture texture = read_texture(file);
  if (rules.png_mips == PngMips::read && has_mip_files(file, job.settings) &&
      !read_mip_files(file, job.settings, texture)) {
    add_warning(outcome, old_mips_warning(file, job.settings));
  }
  LoadedSource loaded = source_for(job, file, texture.info);
  add_source(outcome, loaded);
  if (const std::string failure = header_failure(texture.info, loaded, job.settings, rules.scale);
      !failure.empty()) {
    outcome.outputs.push_back({file, OutputState::checked, std::nullopt, {failure}});
    return std::nullopt;
  }
  const auto measure = [&](const Source& source) {
    return measure_texture(source, texture, container_named(file.extension().string()),
                           outcome.limits);
  };
  CheckResult check = measure(loaded.source);

  // Where nothing says that a sheet was cut into cells, it may have been baked whole.
  const bool guessed =
      !loaded.model && !job.settings.grid && loaded.source.cells != texture.info.cells;
  if (guessed && !check.passed()) {
    Job whole = job;
    whole.settings.grid = Size{1, 1};
    LoadedSource uncut = source_for(whole, file, texture.info);
    if (CheckResult second = measure(uncut.source); second.passed()) {
      check = std::move(second);
      loaded = std::move(uncut);
    }
  }
  CheckedBake checked{std::move(loaded.source), std::move(texture), std::move(check.drawn_back)};
  add_measured(outcome, file, OutputState::checked, std::move(check), rules.unlikeness);
  return checked;
}

void check_job(const Job& job, std::span<const fs::path> bakes, const CheckRules& rules,
               Outcome& outcome) {
  for (const fs::path& file : bakes) {
    try {
      check_file(job, file, rules, outcome);
    } catch (const std::exception&) {
      if (outcome.error.empty()) outcome.error = describe_exception(job.source);
    }
  }
}

}  // namespace sunbake::pipeline
