#include "write_relay.hpp"

#include <utility>

namespace sunbake::formats {

void WriteRelay::write_at(std::uint64_t offset, std::span<const std::byte> bytes) {
  constexpr std::size_t most_waiting = 8;  // past this the disk is the limit, and memory would grow
  std::unique_lock lock(mutex_);
  if (busy_ && waiting_.size() < most_waiting) {
    waiting_.push_back({offset, {bytes.begin(), bytes.end()}});
    return;
  }
  const bool relaying = !std::exchange(busy_, true);
  lock.unlock();
  file_.write_at(offset, bytes);
  if (!relaying) return;

  for (lock.lock(); !waiting_.empty(); lock.lock()) {
    const std::vector<Piece> pieces = std::exchange(waiting_, {});
    lock.unlock();
    for (const Piece& piece : pieces) file_.write_at(piece.offset, piece.bytes);
  }
  busy_ = false;
}

}  // namespace sunbake::formats
