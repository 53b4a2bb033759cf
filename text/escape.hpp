// Users' text, made safe to show.
#pragma once

#include <string>
#include <string_view>

namespace sunbake {

/// The text as one line of UTF-8: control characters and stray bytes are spelt \xNN.
std::string printable(std::string_view text);

/// printable(), and safe in an XML element or a double-quoted attribute.
std::string xml_text(std::string_view text);

}  // namespace sunbake
