// Reading the TOML that people type. Every Error is "FILE:LINE: cause".
#pragma once

#include <toml++/toml.h>

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "sunbake/image.hpp"

namespace sunbake {

inline constexpr std::uint64_t max_toml_size = 4 << 20;

/// Parses a file, and refuses a `version` above `newest_version`. Without that key it is 1.
/// The text is UTF-8, or UTF-16 with its byte order mark; a comment may be in any code page.
toml::table read_toml(const std::filesystem::path& file, int newest_version);

/// As read_toml(), from the bytes of the file `name`.
toml::table parse_toml(std::string_view bytes, const std::filesystem::path& name,
                       int newest_version);

/// The file's text as it is parsed: UTF-8, with no byte order mark and no carriage returns.
std::string read_toml_text(const std::filesystem::path& file);

/// "FILE:LINE".
std::string place_of(const toml::node& node);

Error error_at(const toml::node& node, std::string_view cause);

/// Throws for any other key, and lists those that are known.
void expect_keys(const toml::table& table, const std::vector<std::string_view>& known);

/// Each throws, naming `key`, unless the value is of its type.
bool as_boolean(const toml::node& node, std::string_view key);
int as_integer(const toml::node& node, std::string_view key);    ///< 8 or 8.0.
double as_number(const toml::node& node, std::string_view key);  ///< Finite; 8 or 8.0.
std::string as_string(const toml::node& node, std::string_view key);
const toml::table& as_table(const toml::node& node, std::string_view key);

/// Backslashes become slashes. Throws where TOML took one for an escape, as in "art\flare.tga".
std::filesystem::path as_path(const toml::node& node, std::string_view key);

/// An array's elements, or any other value alone.
std::vector<const toml::node*> one_or_many(const toml::node& node);

/// The text as TOML spells it, in its quotes.
std::string toml_string(std::string_view text);

}  // namespace sunbake
