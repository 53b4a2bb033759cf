#include "text/escape.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>

namespace sunbake {
namespace {

// The length of the UTF-8 character that starts `text`, or 0 if it is no character, or one that a
// terminal or XML 1.0 cannot be handed.
std::size_t printable_length(std::string_view text) {
  utf8proc_int32_t code = 0;
  const utf8proc_ssize_t length = utf8proc_iterate(
      reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
  const bool refused = length < 0 || utf8proc_category(code) == UTF8PROC_CATEGORY_CC ||
                       code == 0xFFFE || code == 0xFFFF;
  return refused ? 0 : length;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string line;
  while (!text.empty()) {
    const std::size_t length = printable_length(text);
    if (length > 0) {
      line += text.substr(0, length);
    } else {
      line += fmt::format("\\x{:02X}", static_cast<unsigned char>(text.front()));
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return line;
}

std::string xml_text(std::string_view text) {
  constexpr std::string_view markup = "&<>\"";
  constexpr std::array entities{"&amp;", "&lt;", "&gt;", "&quot;"};
  std::string xml;
  for (const char letter : printable(text)) {
    const std::size_t found = markup.find(letter);
    xml += found == std::string_view::npos ? std::string(1, letter) : entities.at(found);
  }
  return xml;
}

}  // namespace sunbake
