#include "pipeline/settings/values.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace sunbake::pipeline {

double number_in(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc{} && end == text.data() + text.size() ? value : std::nan("");
}

int parse_count(std::string_view text, int most) {
  const double value = number_in(text);
  if (value >= 1 && value <= most && value == std::floor(value)) return static_cast<int>(value);
  throw Error(fmt::format("expects a whole number from 1 to {}, not \"{}\"", most, text));
}

double parse_percent(std::string_view text) {
  const double value = number_in(text.ends_with('%') ? text.substr(0, text.size() - 1) : text);
  if (value >= 0 && value <= 100) return value / 100;
  throw Error(fmt::format("expects a percentage from 0 to 100, not \"{}\"", text));
}

std::string percent_text(double share) {
  return fmt::format("{:.10g}", 100 * share);
}

std::vector<std::string> words_in(std::string_view text) {
  std::vector<std::string> words;
  for (std::size_t start = 0; start <= text.size();) {
    start = std::min(text.find_first_not_of(' ', start), text.size());
    const std::size_t end = std::min(text.find(',', start), text.size());
    words.emplace_back(text.substr(start, end - start));
    start = end + 1;
  }
  return words;
}

bool is_part_of_a_name(std::string_view text) {
  constexpr std::string_view separators("/\\\n\0", 4);
  return text.find_first_of(separators) == std::string_view::npos;
}

std::string parse_suffix(std::string_view text) {
  if (is_part_of_a_name(text)) return std::string(text);
  throw Error(fmt::format("expects a part of a file's name, with no folder, not \"{}\"", text));
}

std::vector<std::string> parse_patterns(std::string_view text) {
  std::vector<std::string> patterns = words_in(text);
  std::erase(patterns, "");
  return patterns;
}

std::uint64_t parse_bytes(std::string_view text) {
  constexpr Choices<double, 11> units{{{"", 1},
                                       {"b", 1},
                                       {"k", 1e3},
                                       {"kb", 1e3},
                                       {"kib", 0x1p10},
                                       {"m", 1e6},
                                       {"mb", 1e6},
                                       {"mib", 0x1p20},
                                       {"g", 1e9},
                                       {"gb", 1e9},
                                       {"gib", 0x1p30}}};
  const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  std::string unit = lower_case(std::string(text.substr(digits)));
  std::erase(unit, ' ');
  for (const auto& [name, size] : units) {
    const double bytes = number_in(text.substr(0, digits)) * size;
    if (name == unit && bytes >= 1 && bytes < 1e18) return static_cast<std::uint64_t>(bytes);
  }
  throw Error(fmt::format("expects a size such as 256M, 1.5G or 512MiB, not \"{}\"", text));
}

}  // namespace sunbake::pipeline
