#include "pipeline/steps/bake_job.hpp"

#include <algorithm>

#include "pipeline/results/verdict.hpp"
#include "pipeline/sizes/fitting.hpp"
#include "pipeline/sources/places.hpp"
#include "pipeline/steps/png_mips.hpp"
#include "pipeline/steps/redraw.hpp"

namespace sunbake::pipeline {
namespace {

namespace fs = std::filesystem;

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
  Growth growth;
  for_each_plan(job, destination.root(), [&](Plan plan) {
    if (plan.is_unchanged && destination.is_archive()) {
      outcome.source_size = plan.loaded.stored_size;
      for (const Target& target : plan.targets) {
        destination.remove(target.file);
        outcome.outputs.push_back({target.file, OutputState::left_out});
      }
      return;
    }
    Draft draft = redraw(plan, {.destination = &destination, .stop = stop});
    for (TargetWriter& writer : draft.writers) {
      replace_files(writer, job.settings, destination, outcome);
      for (const fs::path& file : writer.files())
        growth.after.disk += destination.is_archive() ? 0 : size_on_disk(file);
    }
    add_draft(outcome, plan, draft);
    growth.before = {job.frame.value_or(0) == 0 ? size_on_disk(job.source) : 0,
                     video_bytes(plan.loaded.stored_size, plan.source_pixel)};
  });
  for (const Output& output : outcome.outputs) growth.after.video += output.video_bytes;
  return growth;
}

}  // namespace sunbake::pipeline
