// Where a report goes: one HTML file, or a folder of index.html and the pictures that it loads.
#pragma once

#include <cstdint>
#include <filesystem>
#include <mutex>
#include <set>
#include <span>

#include "cli/report/entry.hpp"

namespace sunbake::cli {

/// The page that `-o` of this name stands for. Throws Error for a name that is likely a slip.
std::filesystem::path page_path(const std::filesystem::path& output);

class Site {
 public:
  /// Throws Error if the page cannot be made there, so that a bad path costs no wait.
  explicit Site(const std::filesystem::path& output);

  /// For each of `count` textures.
  Room room_for(std::size_t count) const;

  /// Takes the pictures out of the entry, where they can be written at once. Safe from several
  /// threads.
  void add(ReportEntry& entry);

  struct Written {
    std::uint64_t bytes = 0;
    std::size_t reduced = 0;  ///< The textures whose pictures were cut down to fit one file.
  };

  /// Writes the page, with `summary` and the entries' own. Until then an earlier report is whole.
  Written commit(Json summary, std::span<ReportEntry> entries);

 private:
  std::string store(std::string_view content, std::string_view extension);
  void remove_unused_pictures() const;

  std::filesystem::path pictures_;  ///< Their folder; empty for one file.
  AtomicFile page_;
  std::mutex mutex_;
  std::set<std::filesystem::path> stored_;
  std::uint64_t stored_bytes_ = 0;
};

}  // namespace sunbake::cli
