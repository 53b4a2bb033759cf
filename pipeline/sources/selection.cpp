#include "pipeline/sources/selection.hpp"

#include <algorithm>
#include <string>

#include "pipeline/sources/names.hpp"
#include "pipeline/sources/search.hpp"
#include "text/case_fold.hpp"
#include "text/wildcards.hpp"

namespace sunbake::pipeline {
namespace {

namespace fs = std::filesystem;

using Parts = std::vector<std::string>;

Parts parts_of(const fs::path& path) {
  Parts parts;
  for (const fs::path& part : path) {
    if (!part.empty() && part != ".") parts.push_back(folded(part.string()));
  }
  return parts;
}

std::vector<Parts> parse(const std::vector<std::string>& patterns) {
  std::vector<Parts> parsed;
  for (std::string pattern : patterns) {
    std::ranges::replace(pattern, '\\', '/');
    const bool starts_from_folder = pattern.find('/') < pattern.size() - 1;
    parsed.push_back(parts_of(fs::path(starts_from_folder ? "." : any_folders) /
                              fs::path(pattern).relative_path()));
  }
  return parsed;
}

bool matches_start_of(const Parts& pattern, const Parts& path) {
  // Whether the pattern so far can match the first so many parts of the path.
  std::vector<bool> reaches(path.size() + 1);
  reaches[0] = true;
  for (const std::string& wanted : pattern) {
    std::vector<bool> next(reaches.size());
    next[0] = reaches[0] && wanted == any_folders;
    for (std::size_t count = 1; count < next.size(); ++count) {
      next[count] = wanted == any_folders
                        ? reaches[count] || next[count - 1]
                        : reaches[count - 1] && matches_wildcards(wanted, path[count - 1]);
    }
    reaches = std::move(next);
  }
  return std::ranges::count(reaches, true) > 0;
}

}  // namespace

std::vector<fs::path> selected(std::vector<fs::path> files, const fs::path& folder,
                               const Settings& settings) {
  if (settings.include.empty() && settings.exclude.empty()) return files;
  const std::vector<Parts> include = parse(settings.include);
  const std::vector<Parts> exclude = parse(settings.exclude);
  // An engine's patterns name the game's folders, and say nothing of where ring files are kept.
  const bool takes_ring_files =
      !settings.engine.empty() && settings.include == settings_for(settings.engine).include;
  std::erase_if(files, [&](const fs::path& file) {
    const Parts path = parts_of(file.lexically_relative(folder));
    const auto matches = [&](const Parts& pattern) { return matches_start_of(pattern, path); };
    const bool is_included = include.empty() || std::ranges::any_of(include, matches) ||
                             (takes_ring_files && is_ring_file(file));
    return !is_included || std::ranges::any_of(exclude, matches);
  });
  return files;
}

}  // namespace sunbake::pipeline
