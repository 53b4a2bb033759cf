#include "io/descriptor.hpp"

#include "io/errors.hpp"

namespace sunbake::formats {

void write_fully(int descriptor, std::optional<off_t> offset, std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const auto written = offset ? ::pwrite(descriptor, bytes.data(), bytes.size(), *offset)
                                : ::write(descriptor, bytes.data(), bytes.size());
    if (written < 0) {
      if (errno == EINTR) continue;
      throw system_failure("write");
    }
    bytes = bytes.subspan(written);
    if (offset) *offset += written;
  }
}

}  // namespace sunbake::formats
