#include "pipeline/jobs/guides.hpp"

#include <fmt/core.h>

#include <map>

#include "pipeline/sources/names.hpp"
#include "sunbake/read.hpp"
#include "text/case_fold.hpp"

namespace sunbake::pipeline {
namespace {

namespace fs = std::filesystem;

/// Each picture of a folder, by every name of a source that it may be a guide to.
using Guides = std::multimap<std::string, fs::path>;

Guides guides_in(const fs::path& folder, SourceFinder& finder) {
  Guides guides;
  if (!is_folder(folder)) return guides;
  for (const fs::path& file : finder.find(folder, everything_below)) {
    if (is_ring_file(file)) continue;
    std::string name = folded(slashed(file.lexically_relative(folder).replace_extension()));
    name.resize(
        std::min(name.size(), name.rfind("_upscayl_")));  // Upscayl adds its scale and model.
    guides.emplace(name, file);
  }
  return guides;
}

void find_guide(const Guides& guides, Job& job) {
  const std::string extension = job.source.extension().string();
  // Upscalers mirror folders or flatten them, and some keep the old extension before the new.
  for (const std::string& name :
       {slashed(job.name) + extension, slashed(job.name), job.name.filename().string() + extension,
        job.name.filename().string(), job.source.stem().string()}) {
    const auto [first, end] = guides.equal_range(folded(name));
    if (first == end) continue;
    job.guide = first->second;
    if (std::next(first) != end) {
      job.clash = fmt::format("it has two guides, {} and {}; remove one", first->second.string(),
                              std::next(first)->second.string());
    }
    return;
  }
  job.clash = fmt::format("its guide is missing: there is no picture named {}",
                          (job.settings.guide / job.name).string());
}

}  // namespace

void find_guides(std::vector<Job>& jobs, SourceFinder& finder) {
  const auto is_guide = [](const Job& job) {
    return job.by_pattern && !job.settings.guide.empty() &&
           is_within(resolved(job.source), resolved(job.settings.guide));
  };
  if (!std::ranges::all_of(jobs, is_guide)) std::erase_if(jobs, is_guide);
  std::map<fs::path, Guides> folders;
  for (Job& job : jobs) {
    const fs::path& folder = job.settings.guide;
    if (folder.empty() || is_ring_file(job.source) || !job.original.empty() || !job.clash.empty())
      continue;
    if (!folders.contains(folder)) folders[folder] = guides_in(folder, finder);
    find_guide(folders[folder], job);
  }
}

}  // namespace sunbake::pipeline
