// A hidden file that is removed unless it is renamed: by its destructor, by a signal handler, or,
// after a kill, by a later process.
#pragma once

#include <atomic>
#include <filesystem>
#include <memory>

#include "io/descriptor.hpp"

namespace sunbake::formats {

class TemporaryFile {
 public:
  explicit TemporaryFile(const std::filesystem::path& folder);
  ~TemporaryFile();
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;

  int descriptor() const { return file_.get(); }

  /// Takes the place of `target`, in one step.
  void rename_to(const std::filesystem::path& target);

 private:
  bool try_to_create(const std::filesystem::path& folder);
  void forget_path();

  Descriptor file_;
  std::unique_ptr<const std::filesystem::path> path_;
  std::atomic<const char*>* listing_ = nullptr;  ///< Where a signal handler finds `path_`.
};

}  // namespace sunbake::formats
