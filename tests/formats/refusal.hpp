// Checks that bad input is refused in one line that names the file.
#pragma once

#include <algorithm>
#include <span>
#include <string>

#include "sunbake/read.hpp"
#include "support/catch.hpp"

namespace sunbake::test {

inline auto mentions(const std::string& text) {
  return Catch::Matchers::Predicate<std::string>(
      [text](const std::string& message) { return message.find(text) != std::string::npos; },
      "mentions " + text);
}

/// The message of the Error that `action` must throw about `file`.
template <typename Action>
std::string error_of(const std::filesystem::path& file, Action action) {
  try {
    action();
  } catch (const Error& error) {
    std::string message = error.what();
    CHECK(message.starts_with(file.string() + ": "));
    CHECK(message.find('\n') == std::string::npos);
    return message;
  }
  FAIL_CHECK(file << " was not refused");
  return "";
}

inline std::string refusal(std::span<const std::byte> bytes, const std::string& name) {
  return error_of(name, [&] { decode_picture(bytes, name); });
}

/// A file that lacks nothing but its end marker may be read, if it gives every texel.
inline void check_every_truncation(std::span<const std::byte> bytes, const std::string& name) {
  const Image whole = decode_picture(bytes, name).image;
  for (std::size_t length = 0; length < bytes.size(); ++length) {
    CAPTURE(length);
    const Bytes cut(bytes.begin(), bytes.begin() + length);  // its own buffer, for the sanitizer
    try {
      const Image read = decode_picture(cut, name).image;
      CHECK(std::ranges::equal(read.values(), whole.values()));
    } catch (const Error&) {
      CHECK_THAT(refusal(cut, name), mentions(length == 0 ? "empty" : "cut short"));
      error_of(name, [&] { decode_texture(cut, name); });
    }
  }
}

}  // namespace sunbake::test
