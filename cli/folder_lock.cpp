#include "cli/folder_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

#include "cli/console.hpp"

namespace sunbake::cli {

FolderLock::FolderLock(const std::filesystem::path& folder, Access access, bool quiet)
    : descriptor_(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  if (descriptor_ < 0) return;
  const int mode = access == Access::write ? LOCK_EX : LOCK_SH;
  if (flock(descriptor_, mode | LOCK_NB) == 0 || errno != EWOULDBLOCK) return;
  if (!quiet) print_note("waiting for another build in " + folder.string());
  flock(descriptor_, mode);
}

FolderLock::~FolderLock() {
  if (descriptor_ >= 0) close(descriptor_);
}

}  // namespace sunbake::cli
