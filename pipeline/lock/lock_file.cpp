#include "pipeline/lock/lock_file.hpp"

#include <fmt/core.h>

#include <sstream>
#include <utility>

#include "formats/platform/paths.hpp"
#include "pipeline/sources/places.hpp"
#include "sunbake/files.hpp"
#include "text/escape.hpp"

namespace sunbake::pipeline {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view heading =
    "# Written by `sunbake build`; commit it with the bakes. Columns: recipe, content, check, "
    "file.\n";
constexpr std::string_view version_line = "version 1";
constexpr std::chrono::seconds save_interval{2};
constexpr std::string_view manifest_line = "manifest ";  // The entries after it are that one's.

std::map<std::string, LockEntry> read_entries(const fs::path& file) try {
  std::map<std::string, LockEntry> entries;
  std::istringstream in(read_text(file));
  bool known_version = false;
  LockEntry entry;
  for (std::string line; std::getline(in, line);) {
    if (line.ends_with('\r')) line.pop_back();  // Git on Windows adds it.
    if (line.starts_with("version ")) known_version = line == version_line;
    if (line.starts_with(manifest_line)) {
      entry.manifest = line.substr(manifest_line.size());
      continue;
    }
    std::istringstream fields(line);
    std::string verdict;
    std::string name;
    fields >> entry.recipe >> entry.content >> verdict;
    std::getline(fields.ignore(), name);
    entry.passed = verdict == "pass";
    if (known_version && (entry.passed || verdict == "fail") && !name.empty())
      entries[name] = entry;
  }
  return entries;
} catch (const Error&) {
  return {};
}

/// No path can be made from such a key.
bool is_escaped(std::string_view key) {
  return key.find("\\x") != key.npos;
}

}  // namespace

fs::path lock_path(const fs::path& folder) {
  return folder / "sunbake.lock";
}

LockFile::LockFile(fs::path folder, const fs::path& manifest)
    : folder_(std::move(folder)), entries_(read_entries(lock_path(folder_))), saved_(entries_) {
  if (manifest.empty()) return;
  const fs::path way =
      platform::resolved(manifest).lexically_relative(platform::resolved(folder_ / "."));
  manifest_ = printable(way.generic_string());
}

std::optional<LockEntry> LockFile::find(const fs::path& output) const {
  const std::scoped_lock lock(mutex_);
  const auto found = entries_.find(key_of(output));
  if (found == entries_.end()) return std::nullopt;
  return found->second;
}

std::vector<fs::path> LockFile::outputs(Whose whose) const {
  const std::scoped_lock lock(mutex_);
  std::vector<fs::path> files;
  for (const auto& [key, entry] : entries_) {
    // What a manifest leaves when it is renamed or deleted falls to those that remain.
    const bool is_anothers = whose == Whose::this_manifests && !entry.manifest.empty() &&
                             entry.manifest != manifest_ &&
                             is_present(folder_ / platform::path_of(entry.manifest));
    if (!is_anothers && !is_escaped(key)) files.push_back(folder_ / platform::path_of(key));
  }
  return files;
}

void LockFile::add(const fs::path& output, LockEntry entry) {
  entry.manifest = manifest_;
  const std::scoped_lock lock(mutex_);
  entries_[key_of(output)] = std::move(entry);
  if (std::chrono::steady_clock::now() - saved_at_ > save_interval) write();
}

void LockFile::save() {
  const std::scoped_lock lock(mutex_);
  std::optional<Archive> open;  // The keys are sorted, so each archive is listed once.
  std::erase_if(entries_, [&](const auto& entry) {
    if (is_escaped(entry.first) || entry.second.content == no_content) return false;
    const fs::path file = folder_ / platform::path_of(entry.first);
    open = intact_archive_at(file);
    return !is_present(file);
  });
  if (entries_ != saved_) write();
}

std::string LockFile::key_of(const fs::path& output) const {
  return printable(output.lexically_relative(folder_).generic_string());
}

void LockFile::write() {
  std::map<std::string, std::string> lines_by_manifest;
  for (const auto& [name, entry] : entries_) {
    lines_by_manifest[entry.manifest] += fmt::format("{} {} {} {}\n", entry.recipe, entry.content,
                                                     entry.passed ? "pass" : "fail", name);
  }
  std::string text = fmt::format("{}{}\n", heading, version_line);
  for (const auto& [manifest, lines] : lines_by_manifest)
    text += manifest.empty() ? lines : fmt::format("{}{}\n{}", manifest_line, manifest, lines);
  write_file(lock_path(folder_), text);
  saved_ = entries_;
  saved_at_ = std::chrono::steady_clock::now();
}

}  // namespace sunbake::pipeline
