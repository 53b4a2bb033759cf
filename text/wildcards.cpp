// Windows has no fnmatch(), and a manifest must mean the same on every system. A letter is a byte.
#include "text/wildcards.hpp"

#include <optional>
#include <string_view>

namespace sunbake {
namespace {

using Text = std::string_view;

bool is_in_set(unsigned char letter, Text set) {
  while (!set.empty()) {
    const std::size_t last = set.size() > 2 && set[1] == '-' ? 2 : 0;
    const unsigned char low = set.front();
    const unsigned char high = set[last];
    if (low <= letter && letter <= high) return true;
    set.remove_prefix(last + 1);
  }
  return false;
}

/// The rest of the pattern, if its first element matches the letter.
std::optional<Text> after(char letter, Text pattern) {
  if (pattern.starts_with('[')) {
    const bool negated = pattern.starts_with("[!") || pattern.starts_with("[^");
    const std::size_t first = negated ? 2 : 1;
    if (const std::size_t end = pattern.find(']', first + 1); end != Text::npos) {
      if (is_in_set(letter, pattern.substr(first, end - first)) == negated) return std::nullopt;
      return pattern.substr(end + 1);
    }
  }
  if (!pattern.starts_with('?') && !pattern.starts_with(letter)) return std::nullopt;
  return pattern.substr(1);
}

}  // namespace

bool matches_wildcards(const std::string& pattern, const std::string& name) {
  if (name.starts_with('.') && !pattern.starts_with('.')) return false;
  // After a mismatch, only the latest star need take one letter more.
  std::optional<Text> after_star;
  std::size_t star_end = 0;
  Text rest = pattern;
  for (std::size_t at = 0; at < name.size();) {
    if (rest.starts_with('*')) {
      after_star = rest = rest.substr(1);
      star_end = at;
    } else if (const std::optional<Text> next = after(name[at], rest)) {
      rest = *next;
      ++at;
    } else if (after_star) {
      rest = *after_star;
      at = ++star_end;
    } else {
      return false;
    }
  }
  return rest.find_first_not_of('*') == Text::npos;
}

}  // namespace sunbake
