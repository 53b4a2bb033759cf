#include "pipeline/sources/name_index.hpp"

#include <algorithm>
#include <utility>
#include "text/case_fold.hpp"
#include "text/wildcards.hpp"

namespace sunbake::pipeline {
namespace {

namespace fs = std::filesystem;

// Stretches of a pattern that every match holds as they are. Whatever lies between the first [ and
// the last ] is passed over, which saves parsing the sets.
std::vector<std::string_view> plain_stretches(std::string_view pattern) {
  std::vector<std::string_view> stretches;
  const std::size_t last_set_end = pattern.rfind(']');
  for (std::size_t start = 0; start < pattern.size();) {
    const std::size_t end = std::min(pattern.find_first_of("*?[", start), pattern.size());
    stretches.push_back(pattern.substr(start, end - start));
    const bool opens_set = pattern.substr(end).starts_with('[') && last_set_end != pattern.npos;
    start = (opens_set ? std::max(end, last_set_end) : end) + 1;
  }
  return stretches;
}

}  // namespace

bool has_wildcard(const fs::path& pattern) {
  return pattern.string().find_first_of("*?[") != std::string::npos;
}

NameIndex::NameIndex(std::vector<fs::path> paths) : paths_(std::move(paths)) {
  for (std::size_t name = 0; name < paths_.size(); ++name) {
    names_.push_back(folded(paths_[name].filename().string()));
    for (std::size_t start = 0; start < names_[name].size(); ++start)
      suffixes_.push_back({name, start});
  }
  std::ranges::sort(suffixes_, {}, [&](Suffix suffix) { return text_of(suffix); });
}

std::vector<fs::path> NameIndex::matching(std::string_view pattern) const {
  const std::string wanted = folded(pattern);
  std::vector<fs::path> found;
  for (const std::size_t name : candidates(wanted)) {
    if (matches_wildcards(wanted, names_[name])) found.push_back(paths_[name]);
  }
  return found;
}

std::size_t NameIndex::cost_of(std::string_view pattern) const {
  return candidates(folded(pattern)).size();
}

std::string_view NameIndex::text_of(Suffix suffix) const {
  return std::string_view(names_[suffix.name]).substr(suffix.start);
}

std::span<const NameIndex::Suffix> NameIndex::starting_with(std::string_view text) const {
  const auto head = [&](Suffix suffix) { return text_of(suffix).substr(0, text.size()); };
  return {std::ranges::lower_bound(suffixes_, text, {}, head),
          std::ranges::upper_bound(suffixes_, text, {}, head)};
}

std::vector<std::size_t> NameIndex::candidates(std::string_view pattern) const {
  std::span<const Suffix> rarest = suffixes_;
  for (const std::string_view stretch : plain_stretches(pattern)) {
    const std::span<const Suffix> holders = starting_with(stretch);
    if (holders.size() < rarest.size()) rarest = holders;
  }
  std::vector<std::size_t> names(rarest.size());
  std::ranges::transform(rarest, names.begin(), &Suffix::name);
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

}  // namespace sunbake::pipeline
