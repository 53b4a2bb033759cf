#include "cli/search.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <set>
#include <span>

#include "cli/jobs.hpp"
#include "cli/ledger.hpp"
#include "sunbake/read.hpp"

namespace sunbake::cli {
namespace {

namespace fs = std::filesystem;

bool matches(const fs::path& pattern, const fs::path& name) {
  return fnmatch(pattern.c_str(), name.c_str(), FNM_CASEFOLD | FNM_PERIOD | FNM_NOESCAPE) == 0;
}

bool holds_a_build(const fs::path& folder) {
  std::error_code ignored;
  return fs::exists(ledger_path(folder), ignored);
}

struct Walk {
  std::span<const fs::path> skipped_folders;
  std::set<fs::path> sources;
  std::set<fs::path> folders;

  bool is_skipped(const fs::path& folder) const {
    return std::ranges::any_of(skipped_folders, [&](const fs::path& skipped) {
      std::error_code ignored;
      return fs::equivalent(folder, skipped, ignored);
    });
  }

  // `parts` is what remains of the pattern. An empty `folder` is the current one.
  void visit(const fs::path& folder, std::span<const fs::path> parts) {
    const bool any_depth = parts.front() == "**";
    if (any_depth) visit(folder, parts.subspan(1));

    const fs::path listed = folder.empty() ? "." : folder;
    folders.insert(listed);
    for (const fs::directory_entry& entry : fs::directory_iterator(listed)) {
      const fs::path name = entry.path().filename();
      if (!matches(parts.front(), name)) continue;
      std::error_code ignored;  // A broken link is a source, and fails when it is read.
      if (!entry.is_directory(ignored)) {
        const bool is_source = has_picture_extension(name) || is_ring_file(name);
        if (parts.size() == 1 && is_source) sources.insert(folder / name);
      } else if (parts.size() > 1 && !is_skipped(entry)) {
        if (!any_depth) visit(folder / name, parts.subspan(1));
        if (any_depth && !entry.is_symlink() && !holds_a_build(entry)) visit(folder / name, parts);
      }
    }
  }
};

}  // namespace

bool has_wildcard(const fs::path& pattern) {
  return pattern.native().find_first_of("*?[") != std::string::npos;
}

Search find_sources(const fs::path& folder, const fs::path& pattern,
                    const std::vector<fs::path>& skipped_folders) {
  std::vector<fs::path> parts(pattern.begin(), pattern.end());
  if (parts.back().empty()) parts.back() = "**";
  if (parts.back() == "**") parts.emplace_back("*");

  Walk walk{skipped_folders};
  walk.visit(folder, parts);
  return {without_ring_layers({walk.sources.begin(), walk.sources.end()}),
          {walk.folders.begin(), walk.folders.end()}};
}

}  // namespace sunbake::cli
