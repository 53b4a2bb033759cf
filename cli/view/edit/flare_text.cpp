#include "cli/view/edit/flare_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <sstream>

#include "formats/toml/toml_file.hpp"

namespace sunbake::view {
namespace {

toml::table parsed(const std::string& text) {
  return parse_toml(text, "the flare file", std::numeric_limits<int>::max());
}

/// Columns count letters, not bytes. A line past the last is the end.
std::size_t offset_of(const std::string& text, toml::source_position place) {
  std::size_t at = 0;
  for (unsigned line = 1; line < place.line && at < text.size(); ++at)
    line += text[at] == '\n' ? 1 : 0;
  for (unsigned column = 1; column < place.column && at < text.size(); ++column) {
    while ((text[++at] & 0xC0) == 0x80) {
    }
  }
  return at;
}

/// With `whole`, the tables below it count too, though they have lines of their own.
unsigned last_line_of(const toml::table& table, bool whole) {
  unsigned last = table.source().begin.line;
  for (const auto& [key, node] : table) {
    const toml::table* below = node.as_table();
    if (below == nullptr || below->is_inline()) {
      last = std::max(last, node.source().end.line);
    } else if (whole) {
      last = std::max(last, last_line_of(*below, true));
    }
  }
  return last;
}

const toml::table& element_in(const toml::table& root, std::size_t element) {
  const toml::table* table = root["element"][element].as_table();
  if (table == nullptr) throw Error(fmt::format("the flare has no element {}", element));
  return *table;
}

/// Its first byte, and its number of bytes.
std::pair<std::size_t, std::size_t> extent_of(const std::string& text, std::size_t element) {
  const toml::table root = parsed(text);
  const toml::table& table = element_in(root, element);
  const std::size_t start = offset_of(text, {table.source().begin.line, 1});
  return {start, offset_of(text, {last_line_of(table, true) + 1, 1}) - start};
}

}  // namespace

std::string with_element_headers(const std::string& text) {
  toml::table root = parsed(text);
  if (toml::table* only = root["element"].as_table())
    root.insert_or_assign("element", toml::array{toml::table(*only)});
  else if (!element_in(root, 0).is_inline())
    return text;
  for (toml::node& element : *root["element"].as_array()) element.as_table()->is_inline(false);
  std::ostringstream tidy;
  tidy << root << '\n';
  return tidy.str();
}

std::string with_key(const std::string& text, std::size_t element, std::string_view key,
                     std::string_view value) {
  const toml::table root = parsed(text);
  const toml::table* table = &element_in(root, element);
  if (const std::size_t dot = key.find('.'); dot != key.npos) {
    table = table->get_as<toml::table>(key.substr(0, dot));
    if (table == nullptr) throw Error(fmt::format("this element has no {}", key.substr(0, dot)));
    key.remove_prefix(dot + 1);
  }
  std::string changed = text;
  if (const toml::node* old = table->get(key)) {
    const std::size_t start = offset_of(text, old->source().begin);
    return changed.replace(start, offset_of(text, old->source().end) - start, value);
  }
  if (table->is_inline())
    return changed.insert(offset_of(text, table->source().begin) + 1,
                          fmt::format(" {} = {},", key, value));
  return changed.insert(offset_of(text, {last_line_of(*table, false) + 1, 1}),
                        fmt::format("{} = {}\n", key, value));
}

std::string with_copy_of(const std::string& text, std::size_t element) {
  const auto [start, size] = extent_of(text, element);
  return std::string(text).insert(start + size, '\n' + text.substr(start, size));
}

std::string without_element(const std::string& text, std::size_t element) {
  const auto [start, size] = extent_of(text, element);
  return std::string(text).erase(start, size + (text[start + size] == '\n' ? 1 : 0));
}

}  // namespace sunbake::view
