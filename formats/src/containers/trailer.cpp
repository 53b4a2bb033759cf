#include "containers/trailer.hpp"

namespace sunbake::formats {
namespace {

constexpr std::string_view trailer_mark{"sunbake\0", 8};
constexpr std::uint64_t trailer_end_size = sizeof(std::uint32_t) + trailer_mark.size();

/// Nothing; a PNG chunk's checksum and the IEND chunk; a TGA's footer.
constexpr std::array<std::uint64_t, 3> bytes_after_trailer{0, 16, 26};

}  // namespace

Bytes make_trailer(std::string_view record) {
  Bytes trailer;
  if (record.empty()) return trailer;
  append(trailer, bytes_of(record));
  append_value(trailer, static_cast<std::uint32_t>(record.size()));
  append(trailer, bytes_of(trailer_mark));
  return trailer;
}

std::string read_trailer(const Input& input) {
  for (const std::uint64_t after : bytes_after_trailer) {
    if (input.size() < after + trailer_end_size) break;
    const std::uint64_t text_end = input.size() - after - trailer_end_size;
    const Bytes end = input.read(text_end, trailer_end_size);
    const auto length = load<std::uint32_t>(end.data());
    if (text_of(end).ends_with(trailer_mark) && length <= text_end)
      return std::string(text_of(input.read(text_end - length, length)));
  }
  return {};
}

}  // namespace sunbake::formats
