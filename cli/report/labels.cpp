#include "cli/report/labels.hpp"

#include <fmt/core.h>

#include <map>

#include "pipeline/api/files.hpp"
#include "text/escape.hpp"

namespace sunbake::cli {
namespace {

using namespace pipeline;
namespace fs = std::filesystem;

/// The same for every spelling of a path below the current folder.
fs::path shown_path(const fs::path& path) {
  const fs::path here = fs::current_path();
  const fs::path whole = (here / path).lexically_normal();
  return is_within(whole, here) ? whole.lexically_relative(here) : path.lexically_normal();
}

std::string title_of(const Subject& subject, const fs::path& source) {
  const std::string file = source.filename().string();
  const std::string name = subject.name.generic_string();
  const std::string stem = (source.parent_path() / texture_name(source)).generic_string();
  return stem == name || stem.ends_with('/' + name) ? file : fmt::format("{} as {}", file, name);
}

/// Leaves out the folders that all share, but for the last of those.
void shorten_folders(std::span<Label> labels) {
  if (labels.empty()) return;
  fs::path shared = labels.front().folder;
  for (const Label& label : labels) {
    while (shared.has_relative_path() && !is_within(label.folder, shared))
      shared = shared.parent_path();
  }
  const fs::path above = shared.parent_path();
  if (!above.has_relative_path()) return;
  for (Label& label : labels) label.folder.erase(0, above.generic_string().size() + 1);
}

}  // namespace

std::vector<Label> labels_of(std::span<const Subject> subjects) {
  std::vector<Label> labels;
  std::map<std::string, int> uses;
  for (const Subject& subject : subjects) {
    const fs::path source = shown_path(subject.source);
    Label label{.title = printable(title_of(subject, source)),
                .folder = printable(source.parent_path().generic_string()),
                .manifest = printable(subject.manifest.generic_string())};
    const std::string prefix = label.folder.empty() ? "" : label.folder + '/';
    if (const int use = ++uses[prefix + label.title]; use > 1)
      label.title += fmt::format(" ({})", use);
    label.id = prefix + label.title;
    labels.push_back(std::move(label));
  }
  shorten_folders(labels);
  return labels;
}

}  // namespace sunbake::cli
