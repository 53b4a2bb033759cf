#include "pipeline/planning/animations.hpp"

#include <algorithm>
#include <charconv>
#include <map>

#include "pipeline/api/options.hpp"
#include "pipeline/sources/names.hpp"
#include "text/case_fold.hpp"

namespace sunbake::pipeline {

namespace fs = std::filesystem;

std::vector<Group> numbered_runs(std::span<const fs::path> files) {
  constexpr std::size_t least_frames = 3;
  std::map<std::string, std::map<long long, std::size_t>> by_name;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const std::string stem = files[i].stem().string();
    const std::size_t digits = stem.find_last_not_of("0123456789") + 1;
    long long number = 0;
    if (std::from_chars(stem.data() + digits, stem.data() + stem.size(), number).ec != std::errc())
      continue;
    const fs::path rest =
        files[i].parent_path() / (stem.substr(0, digits) + '#' + files[i].extension().string());
    by_name[folded(rest.string())].emplace(number, i);
  }
  std::vector<Group> runs;
  for (const auto& [name, frames] : by_name) {
    for (const auto& [number, index] : frames) {
      if (!frames.contains(number - 1)) runs.emplace_back();
      runs.back().push_back(index);
    }
  }
  std::erase_if(runs, [](const Group& run) { return run.size() < least_frames; });
  return runs;
}

std::vector<Group> animations_of(std::span<const Job> jobs) {
  std::map<fs::path, Group> by_stem;
  std::vector<fs::path> names(jobs.size());
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    const Job& job = jobs[i];
    const std::string name = job.name.string();
    if (job.frame) {
      by_stem[job.stem].push_back(i);
    } else if (preset_of(job.settings).has_arbitrary_mips && is_arbitrary_mip(job.source)) {
      by_stem[name.substr(0, name.rfind("_mip"))].push_back(i);
    } else {
      names[i] = name + job.source.extension().string();  // A patch may hold some of the frames.
    }
  }
  std::vector<Group> groups = numbered_runs(names);
  for (auto& [stem, group] : by_stem) groups.push_back(std::move(group));
  std::vector<bool> is_grouped(jobs.size());
  for (const Group& group : groups) {
    for (const std::size_t job : group) is_grouped[job] = true;
  }
  for (std::size_t job = 0; job < jobs.size(); ++job) {
    if (!is_grouped[job]) groups.push_back({job});
  }
  return groups;
}

}  // namespace sunbake::pipeline
