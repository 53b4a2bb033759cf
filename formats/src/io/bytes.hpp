// Fields in runs of bytes: little-endian, unless a name says otherwise.
#pragma once

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>
#include <string_view>
#include <type_traits>

#include "io/errors.hpp"
#include "sunbake/files.hpp"

namespace sunbake::formats {

static_assert(std::endian::native == std::endian::little,
              "fields and texels are copied as they are");

inline std::span<const std::byte> bytes_of(std::string_view text) {
  return std::as_bytes(std::span(text));
}

inline std::string_view text_of(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// The value whose bytes start at `from`, which need not be aligned.
template <typename T>
T load(const std::byte* from) {
  static_assert(std::is_trivially_copyable_v<T>);
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

template <typename T>
void store(std::byte* to, const T& value) {
  std::memcpy(to, &value, sizeof value);
}

inline void append(Bytes& bytes, std::span<const std::byte> more) {
  bytes.resize(bytes.size() + more.size());
  std::copy_backward(more.begin(), more.end(), bytes.end());
}

/// Appends an integer, or a struct of them that has no padding.
template <typename T>
void append_value(Bytes& bytes, const T& value) {
  static_assert(std::has_unique_object_representations_v<T>);
  append(bytes, std::as_bytes(std::span(&value, 1)));
}

template <typename Unsigned>
Unsigned load_big_endian(const std::byte* from) {
  Unsigned value = 0;
  for (const std::byte next : std::span(from, sizeof value))
    value = static_cast<Unsigned>(value << 8 | std::to_integer<Unsigned>(next));
  return value;
}

template <typename Unsigned>
void append_big_endian(Bytes& bytes, Unsigned value) {
  for (int shift = 8 * sizeof value - 8; shift >= 0; shift -= 8)
    bytes.push_back(static_cast<std::byte>(value >> shift));
}

constexpr std::uint64_t round_up(std::uint64_t value, std::uint64_t multiple) {
  return (value + multiple - 1) / multiple * multiple;
}

/// Reads onward through bytes, and throws Error at their end.
class Cursor {
 public:
  explicit Cursor(std::span<const std::byte> bytes) : rest_(bytes) {}

  std::size_t remaining() const { return rest_.size(); }

  std::span<const std::byte> take(std::size_t count) {
    if (count > rest_.size()) throw cut_short();
    const auto taken = rest_.first(count);
    rest_ = rest_.subspan(count);
    return taken;
  }

  template <typename T>
  T read() {
    return load<T>(take(sizeof(T)).data());
  }

 private:
  std::span<const std::byte> rest_;
};

}  // namespace sunbake::formats
