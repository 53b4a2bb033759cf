#include "io/input.hpp"

#include <fcntl.h>
#include <sys/stat.h>

namespace sunbake {
namespace formats {
namespace {

std::string in_units(std::uint64_t bytes) {
  constexpr std::uint64_t mebibyte = 1 << 20;
  return bytes % mebibyte == 0 ? std::to_string(bytes / mebibyte) + " MiB"
                               : std::to_string(bytes) + " bytes";
}

}  // namespace

// Without O_NONBLOCK, opening a named pipe would wait for a writer.
Input::Input(const std::filesystem::path& file)
    : file_(::open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
  struct stat status {};
  if (!file_.is_open() || ::fstat(file_.get(), &status) != 0) throw system_failure("read");
  if (S_ISDIR(status.st_mode)) throw Error("this is a folder, not a file");
  if (!S_ISREG(status.st_mode)) throw Error("this is a pipe or a device, not a plain file");
  size_ = status.st_size;
}

Bytes Input::read(std::uint64_t offset, std::uint64_t count) const {
  if (!holds(offset, count)) throw cut_short();
  if (!file_.is_open()) {
    const auto piece = memory_.subspan(offset, count);
    return {piece.begin(), piece.end()};
  }
  Bytes bytes(count);
  for (std::uint64_t done = 0; done < count;) {
    const auto got =
        ::pread(file_.get(), &bytes[done], count - done, static_cast<off_t>(offset + done));
    if (got == 0) throw cut_short();
    if (got > 0) {
      done += got;
    } else if (errno != EINTR) {
      throw system_failure("read");
    }
  }
  return bytes;
}

Bytes Input::read_all(std::uint64_t max_size) const {
  if (size_ > max_size) throw Error("the file is larger than the limit of " + in_units(max_size));
  return read(0, size_);
}

}  // namespace formats

Bytes read_file(const std::filesystem::path& file, std::uint64_t max_size) {
  return formats::naming(file, [&] { return formats::Input(file).read_all(max_size); });
}

}  // namespace sunbake
