// Making builds into one folder take turns.
#pragma once

#include <filesystem>

namespace sunbake::cli {

/// An advisory lock on the folder itself: it leaves no file, and ends with the process however that
/// ends. A folder that is missing, or whose file system has no locks, is simply not locked.
class FolderLock {
 public:
  enum class Access { read, write };

  /// Waits for its turn, and says so unless `quiet`.
  FolderLock(const std::filesystem::path& folder, Access access, bool quiet);
  ~FolderLock();
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;

 private:
  int descriptor_;
};

}  // namespace sunbake::cli
