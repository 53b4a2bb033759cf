#include "cli/jobs.hpp"

#include <fmt/core.h>

#include <set>
#include <utility>

#include "cli/console.hpp"
#include "cli/load.hpp"
#include "cli/search.hpp"

namespace sunbake::cli {
namespace {

namespace fs = std::filesystem;

std::vector<Job> jobs_in_folder(const fs::path& folder, const Settings& settings,
                                const fs::path& output_folder) {
  std::vector<Job> jobs;
  for (const fs::path& source : find_sources(folder, everything_below, {output_folder}).sources) {
    jobs.push_back({source, mirrored_name(source, folder), settings});
  }
  if (jobs.empty()) throw file_error(folder, "is a folder with no pictures or ring files in it");
  return jobs;
}

// A file that is named twice, as overlapping shell patterns do, is baked once.
void remove_repeats(std::vector<Job>& jobs) {
  std::set<std::pair<fs::path, fs::path>> seen;
  std::vector<Job> kept;
  for (Job& job : jobs) {
    if (seen.emplace(resolved(job.source), job.name).second) kept.push_back(std::move(job));
  }
  jobs = std::move(kept);
}

}  // namespace

fs::path resolved(const fs::path& file) {
  std::error_code error;
  const fs::path absolute = fs::absolute(file, error);
  const fs::path real = fs::weakly_canonical(absolute, error);
  return error ? absolute.lexically_normal() : real;
}

bool is_ring_file(const fs::path& file) {
  return lower_case(file.filename().string()).ends_with(".rings.toml");
}

fs::path texture_name(const fs::path& source) {
  return is_ring_file(source) ? source.stem().stem() : source.stem();
}

fs::path mirrored_name(const fs::path& source, const fs::path& folder) {
  return source.lexically_relative(folder).parent_path() / texture_name(source);
}

std::vector<fs::path> without_ring_layers(std::vector<fs::path> files) {
  std::set<fs::path> layers;
  for (const fs::path& file : files) {
    for (const fs::path& layer : layers_of(file)) layers.insert(resolved(layer));
  }
  if (layers.empty()) return files;
  std::erase_if(files, [&](const fs::path& file) { return layers.contains(resolved(file)); });
  return files;
}

Inputs gather_inputs(std::span<const fs::path> inputs, const Settings& settings,
                     const fs::path& output_folder) {
  Inputs found;
  for (const fs::path& input : inputs) {
    std::error_code ignored;  // What is wrong with a file is said when it is read.
    if (!fs::is_directory(input, ignored)) {
      found.jobs.push_back({input, texture_name(input), settings});
      continue;
    }
    try {
      const std::vector<Job> jobs = jobs_in_folder(input, settings, output_folder);
      found.jobs.insert(found.jobs.end(), jobs.begin(), jobs.end());
    } catch (const std::runtime_error&) {
      found.errors.push_back(describe_exception(input));
    }
  }
  remove_repeats(found.jobs);
  return found;
}

fs::path output_path(const fs::path& folder, const fs::path& name, Container container) {
  return folder / fmt::format("{}.{}", name.string(), container_name(container));
}

fs::path mip_path(const fs::path& png, int level) {
  if (level == 0) return png;
  return png.parent_path() /
         fmt::format("{}.mip{}{}", png.stem().string(), level, png.extension().string());
}

std::vector<fs::path> possible_files(const Job& job, const fs::path& folder, Container container) {
  const bool split = container == Container::png && job.settings.png_mips;
  std::vector<fs::path> files(split ? full_level_count({max_output_side, max_output_side}) : 1);
  int level = 0;
  for (fs::path& file : files) file = mip_path(output_path(folder, job.name, container), level++);
  return files;
}

}  // namespace sunbake::cli
