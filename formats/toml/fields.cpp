#include "formats/toml/fields.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "text/case_fold.hpp"

namespace sunbake::formats {

double number_within(const toml::node& node, std::string_view key, Range range) {
  const double value = as_number(node, key);
  if (value < range.least || value > range.most) {
    throw error_at(
        node, fmt::format("{} must be from {} to {}, not {}", key, range.least, range.most, value));
  }
  return value;
}

std::size_t index_among(const toml::node& node, std::string_view key,
                        std::span<const std::string_view> names) {
  const std::string name = as_string(node, key);
  const auto found = std::ranges::find(names, lower_case(name));
  if (found == names.end()) {
    throw error_at(node, fmt::format("{} cannot be \"{}\"; it is one of {}", key, name,
                                     fmt::join(names, ", ")));
  }
  return found - names.begin();
}

Fields::Fields(const toml::table& table, const Keys& known) : table_(&table) {
  expect_keys(table, known);
}

void Fields::require(const Keys& keys) const {
  for (const std::string_view key : keys) {
    if (find(key) == nullptr) throw error(key, fmt::format("this table needs the key \"{}\"", key));
  }
}

Error Fields::error(std::string_view key, std::string_view cause) const {
  const toml::node* node = find(key);
  return error_at(node != nullptr ? *node : *table_, cause);
}

std::optional<bool> Fields::boolean(std::string_view key) const {
  const toml::node* node = find(key);
  return node != nullptr ? std::optional(as_boolean(*node, key)) : std::nullopt;
}

std::optional<std::string> Fields::text(std::string_view key) const {
  const toml::node* node = find(key);
  return node != nullptr ? std::optional(as_string(*node, key)) : std::nullopt;
}

std::optional<double> Fields::number(std::string_view key, Range range) const {
  const toml::node* node = find(key);
  return node != nullptr ? std::optional(number_within(*node, key, range)) : std::nullopt;
}

std::optional<int> Fields::integer(std::string_view key, Range range) const {
  return number(key, range) ? std::optional(as_integer(*find(key), key)) : std::nullopt;
}

std::optional<std::vector<double>> Fields::numbers(std::string_view key, std::size_t count,
                                                   Range range) const {
  const toml::node* node = find(key);
  if (node == nullptr) return std::nullopt;
  const toml::array* array = node->as_array();
  if (array == nullptr || array->size() != count) {
    throw error(key, fmt::format("{} expects a list of {} numbers", key, count));
  }
  std::vector<double> values;
  for (const toml::node& element : *array) values.push_back(number_within(element, key, range));
  return values;
}

std::optional<std::vector<int>> Fields::integers(std::string_view key, std::size_t count,
                                                 Range range) const {
  if (!numbers(key, count, range)) return std::nullopt;
  std::vector<int> values;
  for (const toml::node& element : *find(key)->as_array()) {
    values.push_back(as_integer(element, key));
  }
  return values;
}

std::optional<Fields> Fields::section(std::string_view key, const Keys& known) const {
  const toml::node* node = find(key);
  return node != nullptr ? std::optional(Fields(as_table(*node, key), known)) : std::nullopt;
}

std::vector<Fields> Fields::sections(std::string_view key, std::size_t limit,
                                     const Keys& known) const {
  const toml::node* node = find(key);
  if (node == nullptr) return {};
  const std::vector<const toml::node*> elements = one_or_many(*node);
  if (elements.size() > limit) {
    throw error_at(*elements[limit], fmt::format("too many of \"{}\": the limit is {}; remove {}",
                                                 key, limit, elements.size() - limit));
  }
  std::vector<Fields> tables;
  tables.reserve(elements.size());
  for (const toml::node* element : elements) tables.emplace_back(as_table(*element, key), known);
  return tables;
}

}  // namespace sunbake::formats
