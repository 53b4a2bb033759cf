#include "formats/toml/toml_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <sstream>

#include "sunbake/files.hpp"

namespace sunbake {
namespace {

namespace fs = std::filesystem;

constexpr int max_key_depth = 1000;
constexpr std::string_view replacement_character = "\xEF\xBF\xBD";
constexpr std::string_view backslash_advice =
    "in a path, write / for \\ or use single quotes: 'art\\sun.tga'";

std::string place_of(const toml::source_region& region) {
  return fmt::format("{}:{}", region.path ? *region.path : "", std::max(region.begin.line, 1U));
}

Error wrong_type(const toml::node& node, std::string_view key, std::string_view wanted) {
  std::string_view found = "a date or time";
  if (node.is_string()) found = "text in quotes";
  if (node.is_number()) found = "a number";
  if (node.is_boolean()) found = "true or false";
  if (node.is_array()) found = "a list";
  if (node.is_table()) found = "a table";
  return error_at(node, fmt::format("{} expects {}, not {}", key, wanted, found));
}

// toml++ limits the nesting of values, but a long enough a.b.c... key overflows its stack.
void refuse_deep_keys(const fs::path& file, std::string_view text) {
  int line = 1;
  int dots = 0;
  for (const char letter : text) {
    if (letter == '\n') ++line;
    if (letter == '\n' || letter == ',') dots = 0;
    if (letter == '.' && ++dots > max_key_depth) {
      throw Error(
          fmt::format("{}:{}: the limit is {} dots in a key", file.string(), line, max_key_depth));
    }
  }
}

// Notepad's "Unicode" is UTF-16 with a byte order mark. No code page is guessed: a byte that is not
// UTF-8 is harmless in a comment, and as_string() refuses it.
std::string decoded(std::string_view bytes, const fs::path& file) try {
  if (!bytes.starts_with("\xFE\xFF") && !bytes.starts_with("\xFF\xFE"))
    return utf8::replace_invalid(std::string(bytes) + '\n');  // It refuses a cut last letter.
  std::u16string units(bytes.size() / 2, 0);
  std::memcpy(units.data(), bytes.data(), 2 * units.size());
  const int swap = units[0] == u'\uFEFF' ? 0 : 8;
  for (char16_t& unit : units) unit = std::rotl<std::uint16_t>(unit, swap);
  return utf8::utf16to8(units);
} catch (const utf8::exception&) {
  throw Error(file.string() + ": its text holds half of a letter; save it again as UTF-8");
}

// For lines that end as the classic Mac OS ended them, which editors still offer.
std::string with_line_feeds(std::string text) {
  if (text.find('\n') >= text.size() - 1) std::ranges::replace(text, '\r', '\n');
  return text;
}

toml::table parse(std::string_view bytes, const fs::path& file) {
  const std::string text = with_line_feeds(decoded(bytes, file));
  refuse_deep_keys(file, text);
  try {
    return toml::parse(text, file.string());
  } catch (const toml::parse_error& error) {
    std::string cause(error.description());
    const bool bad_escape = cause.find("escape sequence") != std::string::npos ||
                            cause.find("unicode scalar") != std::string::npos;
    if (bad_escape) cause += fmt::format("; {}", backslash_advice);
    throw Error(fmt::format("{}: {}", place_of(error.source()), cause));
  }
}

}  // namespace

toml::table read_toml(const fs::path& file, int newest_version) {
  const Bytes bytes = read_file(file, max_toml_size);
  return parse_toml({reinterpret_cast<const char*>(bytes.data()), bytes.size()}, file,
                    newest_version);
}

toml::table parse_toml(std::string_view bytes, const fs::path& name, int newest_version) {
  if (bytes.size() > max_toml_size) {
    throw Error(fmt::format("{}: the limit is {} MiB", name.string(), max_toml_size >> 20));
  }
  toml::table root = parse(bytes, name);
  if (const toml::node* node = root.get("version")) {
    const int stated = as_integer(*node, "version");
    if (stated < 1) throw error_at(*node, "versions start at 1");
    if (stated > newest_version) {
      throw error_at(*node, fmt::format("version {} needs a newer sunbake; this one reads up to {}",
                                        stated, newest_version));
    }
  }
  return root;
}

std::string read_toml_text(const fs::path& file) {
  const Bytes bytes = read_file(file, max_toml_size);
  std::string text =
      with_line_feeds(decoded({reinterpret_cast<const char*>(bytes.data()), bytes.size()}, file));
  std::erase(text, '\r');
  text.erase(text.find_last_not_of('\n') + 1);
  return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0) + '\n';
}

std::string place_of(const toml::node& node) {
  return place_of(node.source());
}

Error error_at(const toml::node& node, std::string_view cause) {
  return Error{fmt::format("{}: {}", place_of(node), cause)};
}

void expect_keys(const toml::table& table, const std::vector<std::string_view>& known) {
  for (const auto& [key, value] : table) {
    if (std::ranges::count(known, key.str()) > 0) continue;
    throw Error(fmt::format("{}: unknown key \"{}\"; the keys here are {}", place_of(key.source()),
                            key.str(), fmt::join(known, ", ")));
  }
}

bool as_boolean(const toml::node& node, std::string_view key) {
  if (!node.is_boolean()) throw wrong_type(node, key, "true or false");
  return node.as_boolean()->get();
}

int as_integer(const toml::node& node, std::string_view key) {
  const double value = as_number(node, key);
  if (value != std::floor(value)) {
    throw error_at(node, fmt::format("{} expects a whole number, not {}", key, value));
  }
  if (std::abs(value) > std::numeric_limits<int>::max()) {
    throw error_at(node, fmt::format("{} is out of range: {}", key, value));
  }
  return static_cast<int>(value);
}

double as_number(const toml::node& node, std::string_view key) {
  if (node.is_integer()) return static_cast<double>(node.as_integer()->get());
  if (!node.is_floating_point()) throw wrong_type(node, key, "a number");
  const double value = node.as_floating_point()->get();
  if (!std::isfinite(value)) {
    throw error_at(node, fmt::format("{} expects a finite number, not {}", key, value));
  }
  return value;
}

std::string as_string(const toml::node& node, std::string_view key) {
  if (!node.is_string()) throw wrong_type(node, key, "text in quotes");
  const std::string& text = node.as_string()->get();
  if (text.find(replacement_character) != std::string::npos) {
    throw error_at(node,
                   fmt::format("{} holds a letter that is not UTF-8; save the file as UTF-8", key));
  }
  return text;
}

const toml::table& as_table(const toml::node& node, std::string_view key) {
  if (!node.is_table()) throw wrong_type(node, key, "a table");
  return *node.as_table();
}

fs::path as_path(const toml::node& node, std::string_view key) {
  std::string text = as_string(node, key);
  if (std::ranges::any_of(text, [](unsigned char letter) { return letter < ' '; })) {
    throw error_at(
        node, fmt::format("{} holds a control character, as TOML reads \\ as an escape; {}", key,
                          backslash_advice));
  }
  std::ranges::replace(text, '\\', '/');
  return text;
}

std::string toml_string(std::string_view text) {
  std::ostringstream out;
  out << toml::toml_formatter(toml::value<std::string>(std::string(text)),
                              toml::format_flags::allow_unicode_strings);
  return out.str();
}

std::vector<const toml::node*> one_or_many(const toml::node& node) {
  if (!node.is_array()) return {&node};
  std::vector<const toml::node*> elements;
  for (const toml::node& element : *node.as_array()) elements.push_back(&element);
  return elements;
}

}  // namespace sunbake
