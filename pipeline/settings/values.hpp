// Reading a setting's value as it is typed. What cannot be read throws Error("expects ...").
#pragma once

#include <fmt/format.h>

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "pipeline/api/options.hpp"
#include "text/case_fold.hpp"

namespace sunbake::pipeline {

template <typename Value>
struct Option {
  std::string_view name;
  Value value;
};

template <typename Value, std::size_t count>
using Choices = std::array<Option<Value>, count>;

std::string listed(const auto& choices, std::string_view separator) {
  std::string list;
  for (const auto& choice : choices) {
    if (!list.empty()) list += separator;
    list += choice.name;
  }
  return list;
}

auto choose(const auto& choices, std::string_view text) {
  const std::string name = lower_case(std::string(text));
  for (const auto& choice : choices) {
    if (choice.name == name) return choice.value;
  }
  throw Error(fmt::format("expects one of {}, not \"{}\"", listed(choices, ", "), text));
}

std::string_view name_in(const auto& choices, const auto& value) {
  for (const auto& choice : choices) {
    if (choice.value == value) return choice.name;
  }
  return "unknown";
}

/// NaN, which is in no range, unless the whole text is a number.
double number_in(std::string_view text);

int parse_count(std::string_view text, int most);

/// "3" or "3%", as a share of 1.
double parse_percent(std::string_view text);
std::string percent_text(double share);

/// What lies between the commas, less the spaces that follow them.
std::vector<std::string> words_in(std::string_view text);

/// The same, without the empty ones.
std::vector<std::string> parse_patterns(std::string_view text);

bool is_part_of_a_name(std::string_view text);
std::string parse_suffix(std::string_view text);

}  // namespace sunbake::pipeline
