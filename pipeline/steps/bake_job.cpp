#include "pipeline/steps/bake_job.hpp"

#include <algorithm>

#include "pipeline/results/verdict.hpp"
#include "pipeline/sources/places.hpp"
#include "pipeline/steps/png_mips.hpp"
#include "pipeline/steps/redraw.hpp"

namespace sunbake::pipeline {
namespace {

namespace fs = std::filesystem;

std::uint64_t video_bytes(Size size, PixelFormat pixel) {
  std::uint64_t bytes = 0;
  for (int level = 0; level < full_level_count(size); ++level) {
    bytes += byte_count(level_size(size, level), pixel);
  }
  return bytes;
}

// An engine would load the mips of an earlier bake with the new one, so those go.
void replace_files(TargetWriter& writer, const Settings& settings, Destination& destination,
                   Outcome& outcome) {
  const std::vector<fs::path>& files = writer.files();
  const std::vector<fs::path> old_mips = recorded_mip_files(files.front());
  writer.commit();
  for (const fs::path& mip : old_mips) {
    if (std::ranges::count(files, mip) == 0) destination.remove(mip);
  }
  if (!settings.png_mips && old_mips.empty() && has_mip_files(files.front(), settings))
    add_warning(outcome, old_mips_warning(files.front(), settings));
}

}  // namespace

Growth bake_job(const Job& job, Destination& destination, const std::stop_token& stop,
                Outcome& outcome) {
  Growth growth{.before = {.disk = job.frame.value_or(0) == 0 ? size_on_disk(job.source) : 0}};
  for_each_plan(job, destination.root(), [&](Plan plan) {
    Draft draft = redraw(plan, {.destination = &destination, .stop = stop});
    for (TargetWriter& writer : draft.writers)
      replace_files(writer, job.settings, destination, outcome);
    add_draft(outcome, plan, draft);

    growth.before.video = video_bytes(plan.loaded.stored_size, plan.source_pixel);
    for (std::size_t i = 0; i < plan.targets.size(); ++i) {
      growth.after.video += video_bytes(draft.checks[i].levels.front().size, plan.targets[i].pixel);
      for (const fs::path& file : draft.writers[i].files())
        growth.after.disk += destination.is_archive() ? 0 : size_on_disk(file);
    }
  });
  return growth;
}

}  // namespace sunbake::pipeline
