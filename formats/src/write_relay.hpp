// Lets several threads write one file without waiting for each other.
#pragma once

#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

#include "sunbake/files.hpp"

namespace sunbake::formats {

/// The kernel lets one thread at a time write to a file, and has the others spin. Here a thread
/// that finds the file busy leaves its bytes for the one that is writing, and goes back to work.
class WriteRelay {
 public:
  explicit WriteRelay(AtomicFile& file) : file_(file) {}

  /// Everything is written once all calls have returned. A failure is thrown in one of them.
  void write_at(std::uint64_t offset, std::span<const std::byte> bytes);

 private:
  struct Piece {
    std::uint64_t offset = 0;
    Bytes bytes;
  };

  AtomicFile& file_;
  std::mutex mutex_;
  bool busy_ = false;
  std::vector<Piece> waiting_;
};

}  // namespace sunbake::formats
