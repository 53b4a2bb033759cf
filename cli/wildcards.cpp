#include "cli/wildcards.hpp"

#include <algorithm>
#include <string>

#include "formats/platform/launch.hpp"
#include "formats/platform/paths.hpp"
#include "text/case_fold.hpp"
#include "text/wildcards.hpp"

namespace sunbake::cli {
namespace {

namespace fs = std::filesystem;

bool has_star_or_query(const fs::path& path) {
  // The ? of a long path's \\?\ is none.
  const std::size_t start = platform::share_of(path).string().size();
  return path.string().find_first_of("*?", start) != std::string::npos;
}

// On Windows a bracket is an ordinary letter, as in "[hd] sun.tga".
std::string pattern_of(const fs::path& name) {
  std::string pattern;
  for (const char letter : folded(name.string())) {
    pattern += letter == '[' ? std::string("[[]") : std::string(1, letter);
  }
  return pattern;
}

std::vector<fs::path> matches_of(const fs::path& typed) {
  if (!has_star_or_query(typed)) return {typed};
  if (!typed.has_filename()) return matches_of(typed.parent_path());
  const std::string pattern = pattern_of(typed.filename());
  std::vector<fs::path> matches;
  for (const fs::path& folder : matches_of(typed.parent_path())) {
    std::error_code no_folder;
    for (const platform::FolderEntry& entry : platform::entries_of(folder, no_folder)) {
      if (matches_wildcards(pattern, folded(entry.name.string()))) {
        matches.push_back(folder / entry.name);
      }
    }
  }
  return matches;
}

}  // namespace

std::vector<fs::path> with_wildcards_expanded(const std::vector<fs::path>& typed) {
  if (platform::shell_expands_wildcards()) return typed;
  std::vector<fs::path> all;
  for (const fs::path& path : typed) {
    std::vector<fs::path> matches = matches_of(path);
    if (matches.empty()) matches.push_back(path);
    std::ranges::sort(matches, {}, [](const fs::path& match) { return folded(match.string()); });
    all.insert(all.end(), matches.begin(), matches.end());
  }
  return all;
}

}  // namespace sunbake::cli
