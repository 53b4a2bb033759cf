#include "formats/platform/file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "formats/platform/posix/calls.hpp"

namespace sunbake::platform {
namespace {

namespace fs = std::filesystem;

struct stat status_of(const File& file) {
  struct stat status {};
  if (::fstat(descriptor_of(file), &status) != 0) throw system_failure("read");
  return status;
}

/// Repeats `call`, which takes the bytes done so far and may do only some of the rest. Returns
/// false if it reaches the end of the file.
bool transfer(const char* action, std::size_t count, const auto& call) {
  for (std::size_t done = 0; done < count;) {
    const ssize_t step = call(done);
    if (step == 0) return false;
    if (step < 0 && errno != EINTR) throw system_failure(action);
    if (step > 0) done += step;
  }
  return true;
}

void write_all(std::size_t count, const auto& call) {
  if (!transfer("write", count, call)) throw system_failure("write", EIO);
}

}  // namespace

File File::open_to_read(const fs::path& file) {
  // Without O_NONBLOCK, opening a named pipe would wait for a writer.
  File opened(::open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (!opened.is_open()) throw system_failure("read");
  const mode_t mode = status_of(opened).st_mode;
  if (S_ISDIR(mode)) throw Error("this is a folder, not a file");
  if (!S_ISREG(mode)) throw Error("this is a pipe or a device, not a plain file");
  return opened;
}

File File::open_stream(const fs::path& file) {
  File opened(::open(file.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
  if (!opened.is_open()) throw system_failure("write");
  return opened;
}

File::~File() {
  if (is_open()) ::close(descriptor_of(*this));
}

std::uint64_t File::size() const {
  return status_of(*this).st_size;
}

bool File::read_at(std::uint64_t offset, std::span<std::byte> bytes) const {
  return transfer("read", bytes.size(), [&](std::size_t done) {
    return ::pread(descriptor_of(*this), &bytes[done], bytes.size() - done,
                   static_cast<off_t>(offset + done));
  });
}

void File::write_at(std::uint64_t offset, std::span<const std::byte> bytes) const {
  write_all(bytes.size(), [&](std::size_t done) {
    return ::pwrite(descriptor_of(*this), &bytes[done], bytes.size() - done,
                    static_cast<off_t>(offset + done));
  });
}

void File::append(std::span<const std::byte> bytes) const {
  write_all(bytes.size(), [&](std::size_t done) {
    return ::write(descriptor_of(*this), &bytes[done], bytes.size() - done);
  });
}

void File::reserve(std::uint64_t size) const {
  if (::fallocate(descriptor_of(*this), 0, 0, static_cast<off_t>(size)) == 0) return;
  // Any other failure means only that this file system does not reserve.
  if (errno == ENOSPC || errno == EDQUOT || errno == EFBIG) throw system_failure("write");
}

ScratchFile make_scratch_file() {
  File file(::memfd_create("picture", MFD_CLOEXEC));
  if (!file.is_open()) throw system_failure("make a file in memory");
  fs::path path = "/proc/self/fd/" + std::to_string(file.handle());
  return {std::move(file), std::move(path)};
}

}  // namespace sunbake::platform
