// Changes to the text of a flare file. They leave its comments and its other keys as they are.
#pragma once

#include <string>
#include <string_view>

namespace sunbake::view {

/// The text, rewritten if need be so that each element has an [[element]] line of its own.
std::string with_element_headers(const std::string& text);

/// `key` may lie in a table that the element has, as "repeat.count" does. `value` is TOML.
std::string with_key(const std::string& text, std::size_t element, std::string_view key,
                     std::string_view value);

std::string with_copy_of(const std::string& text, std::size_t element);
std::string without_element(const std::string& text, std::size_t element);

}  // namespace sunbake::view
