// Typed, range-checked access to one table of a file. Every Error is "FILE:LINE: cause".
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/toml/toml_file.hpp"

namespace sunbake::formats {

/// Both ends are allowed.
struct Range {
  double least;
  double most;
};

template <typename T, std::size_t count>
using Choices = std::array<std::pair<std::string_view, T>, count>;

/// The Error names `key`.
double number_within(const toml::node& node, std::string_view key, Range range);

/// The index in `names` of the node's text, in any case. The Error lists them.
std::size_t index_among(const toml::node& node, std::string_view key,
                        std::span<const std::string_view> names);

template <typename T, std::size_t count>
T as_choice(const toml::node& node, std::string_view key, const Choices<T, count>& choices) {
  std::array<std::string_view, count> names;
  for (std::size_t i = 0; i < count; ++i) names[i] = choices[i].first;
  return choices[index_among(node, key, names)].second;
}

/// Each getter gives nothing when its key is absent.
class Fields {
 public:
  using Keys = std::vector<std::string_view>;

  /// Throws if the table has any key but these.
  Fields(const toml::table& table, const Keys& known);

  const toml::table& table() const { return *table_; }
  const toml::node* find(std::string_view key) const { return table_->get(key); }

  /// Throws unless all of these are present.
  void require(const Keys& keys) const;

  /// At the key's line, or at the table's if the key is absent.
  Error error(std::string_view key, std::string_view cause) const;

  std::optional<bool> boolean(std::string_view key) const;
  std::optional<std::string> text(std::string_view key) const;
  std::optional<double> number(std::string_view key, Range range) const;
  std::optional<int> integer(std::string_view key, Range range) const;
  std::optional<std::vector<double>> numbers(std::string_view key, std::size_t count,
                                             Range range) const;
  std::optional<std::vector<int>> integers(std::string_view key, std::size_t count,
                                           Range range) const;

  template <typename T, std::size_t count>
  std::optional<T> choice(std::string_view key, const Choices<T, count>& choices) const {
    const toml::node* node = find(key);
    return node != nullptr ? std::optional(as_choice(*node, key, choices)) : std::nullopt;
  }

  /// `[key]`.
  std::optional<Fields> section(std::string_view key, const Keys& known) const;
  /// Each `[[key]]`.
  std::vector<Fields> sections(std::string_view key, std::size_t limit, const Keys& known) const;

 private:
  const toml::table* table_;
};

}  // namespace sunbake::formats
