#include "pipeline/steps/check_job.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "pipeline/jobs/outputs.hpp"
#include "pipeline/results/verdict.hpp"
#include "pipeline/sizes/fitting.hpp"
#include "pipeline/steps/cutout.hpp"
#include "pipeline/steps/measure.hpp"
#include "pipeline/steps/png_mips.hpp"
#include "sunbake/read.hpp"
#include "text/errors.hpp"
#include "text/figures.hpp"

namespace sunbake::pipeline {
namespace {

namespace fs = std::filesystem;

// What the header of a file without a record tells in its place.
BakeRecord record_in_header(const TextureInfo& baked, const SourceFile& source,
                            const Settings& given) {
  BakeRecord record{.source_hash = source.hash,
                    .source_size = baked.source_size.value_or(source.size),
                    .baked_from = fitting_size(source.size, given)};
  if (record.baked_from == baked.source_size) record.cells = baked.cells;
  record.settings.flip = baked.flipped;
  record.settings.colour_space = baked.colour_space;
  if (baked.alpha == AlphaMode::separate) record.settings.alpha = baked.alpha;
  return record;
}

// Why a texture of this size can be no bake from `size`; or nothing.
std::string size_failure(const TextureInfo& baked, Size size, const Settings& settings,
                         std::optional<int> scale) {
  const auto [width, height] = baked.size;
  const int found = width / size.width;
  if (baked.size != Size{found * size.width, found * size.height}) {
    return fmt::format("is {}, which is no whole multiple of its source's {}",
                       size_text(baked.size), size_text(size));
  }
  if (std::max(width, height) > settings.max_size.value_or(max_output_side) ||
      (settings.pow2 && !std::has_single_bit(baked.size.area()))) {
    return fmt::format("is {}, which --max-size or --pow2 does not allow", size_text(baked.size));
  }
  if (scale) scale = fitting_scale(size, *scale, traits_of(baked.pixel).block_side, settings);
  if (scale && found != *scale)
    return fmt::format("is {}, which is a scale of {}, not {}", size_text(baked.size), found,
                       *scale);
  return {};
}

// A record says whether a PNG has mips. Without one, any that fit are taken for its own.
void add_mip_files(const fs::path& file, bool is_recorded, const Settings& settings,
                   Texture& texture, Outcome& outcome) {
  if (is_recorded ? !settings.png_mips || !is_png(file) : !has_mip_files(file, settings)) return;
  if (read_mip_files(file, settings, texture)) return;
  if (is_recorded)
    throw file_error(mip_path(file, 1, settings), "is not level 1 of " + file.filename().string());
  add_warning(outcome, old_mips_warning(file, settings));
}

}  // namespace

std::optional<CheckedBake> check_file(const Job& job, const fs::path& file, const CheckRules& rules,
                                      Outcome& outcome) {
  Texture texture = read_texture(file);
  TextureInfo& info = texture.info;
  SourceFile source = read_source(job);
  outcome.source_size = source.size;
  std::optional<BakeRecord> own;
  try {
    // A bake that is named as the source is measured against itself, and is not stale.
    if (file != job.source) own = parse_bake_record(info.record);
  } catch (const Error& error) {
    throw file_error(file, error.what());
  }
  const BakeRecord record = own ? *own : record_in_header(info, source, job.settings);
  const Settings settings = with_recorded(record, job.settings, rules.stated);
  const auto refuse = [&](OutputState state, const std::string& failure) {
    outcome.outputs.push_back({file, state, std::nullopt, {failure}});
    return std::nullopt;
  };
  if (record.source_size != source.size) {
    return refuse(OutputState::stale,
                  fmt::format("is stale: it was baked from a source of {}, and this one is {}",
                              size_text(record.source_size), size_text(source.size)));
  }
  if (const std::string failure = size_failure(info, record.baked_from, settings, rules.scale);
      !failure.empty())
    return refuse(OutputState::checked, failure);
  add_mip_files(file, own.has_value(), settings, texture, outcome);

  // A ring file's bake may be held against the picture that it was exported from, and the reverse.
  const bool is_stale =
      record.source_hash != source.hash && record.of_ring_file == source.model.has_value();
  const bool names_grid = job.settings.grid || rules.stated.contains("grid");
  LoadedSource loaded = load_source(
      std::move(source), settings,
      {record.baked_from, settings.colour_space.value_or(info.colour_space),
       traits_of(info.pixel).is_float, names_grid ? std::nullopt : std::optional(record.cells),
       std::min(info.size.width / record.baked_from.width, max_scale)});
  add_source(outcome, loaded);
  if (info.alpha == AlphaMode::premultiplied && loaded.source.alpha == AlphaMode::straight) {
    return refuse(
        OutputState::checked,
        "is marked as premultiplied, and the source's alpha is straight; if it is not, give "
        "--alpha premultiplied");
  }

  if (record.is_keyed && info.pixel == PixelFormat::rgba8)
    clear_key(settings.colour_key.value_or(ColourKey()), texture);
  const float alpha_test = settings.keep_coverage.value_or(0);
  const std::string thinning = alpha_test > 0 ? coverage_failure(texture, alpha_test) : "";
  CheckResult check = measure_texture(loaded.source, texture,
                                      container_named(file.extension().string()), settings.limits);
  if (record.is_keyed || alpha_test > 0) check = level_zero_alone(std::move(check));
  info.flipped = settings.flip;
  CheckedBake checked{std::move(loaded.source), std::move(texture), std::move(check.drawn_back),
                      std::move(loaded.own_texels)};
  const bool may_differ = record.rings_alone && !rules.stated.contains("likeness");
  add_measured(outcome, file, is_stale ? OutputState::stale : OutputState::checked,
               std::move(check), settings.limits,
               may_differ ? Unlikeness::warns : Unlikeness::fails);
  outcome.outputs.back().video_bytes =
      video_bytes(checked.texture.info.size, checked.texture.info.pixel);
  if (!thinning.empty()) outcome.outputs.back().failures.push_back(thinning);
  if (is_stale) {
    std::vector<std::string>& failures = outcome.outputs.back().failures;
    failures.insert(failures.begin(), "is stale: its source has changed since it was baked");
  }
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
