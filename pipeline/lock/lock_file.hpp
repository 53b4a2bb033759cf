// sunbake.lock: what each output in a folder was baked from, and what it held when it was.
#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

namespace sunbake::pipeline {

/// In place of a hash, for an output that is left out of its pack.
inline constexpr std::string_view no_content = "none";

struct LockEntry {
  std::string recipe;   ///< The hash of the source's bytes, the settings, version and revision.
  std::string content;  ///< The hash of the output's bytes.
  bool passed = true;
  std::string manifest;  ///< The way to it from the folder. Empty in a lock of 1.0 or 1.1.

  bool operator==(const LockEntry&) const = default;
};

std::filesystem::path lock_path(const std::filesystem::path& folder);

/// Outputs are named by paths that start with the folder. Every function is safe from several
/// threads.
class LockFile {
 public:
  /// Whatever cannot be understood is passed over, which at worst costs a bake. `manifest` is the
  /// one that is being built, if any.
  explicit LockFile(std::filesystem::path folder, const std::filesystem::path& manifest = {});

  std::optional<LockEntry> find(const std::filesystem::path& output) const;

  /// All the outputs that it lists, or those that are not of another manifest in the same folder.
  enum class Whose { anyones, this_manifests };
  std::vector<std::filesystem::path> outputs(Whose whose) const;

  /// Also saves now and then, so that a long build that is stopped keeps most of its work.
  void add(const std::filesystem::path& output, LockEntry entry);

  /// Drops the entries of files that are gone, and writes the file if its entries have changed.
  void save();

 private:
  std::string key_of(const std::filesystem::path& output) const;
  void write();

  std::filesystem::path folder_;
  std::string manifest_;
  mutable std::mutex mutex_;
  std::map<std::string, LockEntry> entries_;  ///< By printable() name.
  std::map<std::string, LockEntry> saved_;
  std::chrono::steady_clock::time_point saved_at_ = std::chrono::steady_clock::now();
};

}  // namespace sunbake::pipeline
