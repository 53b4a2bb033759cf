// A file descriptor that closes itself.
#pragma once

#include <unistd.h>

#include <cstddef>
#include <optional>
#include <span>
#include <utility>

namespace sunbake::formats {

class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  ~Descriptor() {
    if (is_open()) ::close(number_);
  }
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }

  bool is_open() const { return number_ >= 0; }
  int get() const { return number_; }

 private:
  int number_;
};

/// Writes at `offset`, or onward if there is none. Throws Error unless every byte is written.
void write_fully(int descriptor, std::optional<off_t> offset, std::span<const std::byte> bytes);

}  // namespace sunbake::formats
