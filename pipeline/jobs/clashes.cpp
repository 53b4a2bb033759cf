#include "pipeline/jobs/clashes.hpp"

#include <fmt/core.h>

#include <map>

#include "pipeline/jobs/outputs.hpp"
#include "pipeline/sources/names.hpp"
#include "text/case_fold.hpp"

namespace sunbake::pipeline {
namespace {

namespace fs = std::filesystem;

void mark_clash(Job& job, const Job& rival, const fs::path& file) {
  if (!job.clash.empty()) return;
  const bool differ_in_format =
      !job.settings.formats.empty() &&
      folded(job.source.extension().string()) != folded(rival.source.extension().string());
  job.clash =
      fmt::format("it and {} would both be baked as {}; rename one of them, {}",
                  rival.source.string(), file.string(),
                  differ_in_format ? "--exclude it, or keep their extensions with --format same"
                                   : "or --exclude it");
}

}  // namespace

void mark_clashes(std::span<Job> jobs, const fs::path& folder) {
  std::map<std::string, Job*> writers;
  for (Job& job : jobs) {
    for (const fs::path& output : output_paths(job, folder)) {
      for (const fs::path& file : possible_files(output, job.settings)) {
        const auto [first, fresh] = writers.emplace(folded(location_of(file).string()), &job);
        if (fresh) continue;
        mark_clash(*first->second, job, file);
        mark_clash(job, *first->second, file);
      }
    }
  }
}

}  // namespace sunbake::pipeline
