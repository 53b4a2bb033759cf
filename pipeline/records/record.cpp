#include "pipeline/records/record.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "pipeline/lock/hash.hpp"

namespace sunbake::pipeline {
namespace {

constexpr std::string_view record_heading = "sunbake record ";
constexpr auto kind_names =
    std::to_array<std::string_view>({"bake", "pack", "rings", "detail", "plot", "screenshot",
                                     "report", "junit", "depfile", "lock", "manifest"});

std::string first_line(int version, Kind kind) {
  return fmt::format("{}{} {}", record_heading, version, kind_names.at(static_cast<int>(kind)));
}

std::string_view take_until(char end, std::string_view& text) {
  const std::string_view taken = text.substr(0, text.find(end));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

}  // namespace

std::string record_text(const Record& record) {
  std::string text = first_line(record.version, record.kind) + '\n';
  for (const auto& [key, value] : record.fields) text += fmt::format("{}={}\n", key, value);
  return text;
}

std::optional<Record> parse_record(std::string_view text) {
  if (!text.starts_with(record_heading)) return std::nullopt;
  text.remove_prefix(record_heading.size());
  Record record{.version = 0};
  const std::string_view version = take_until(' ', text);
  std::from_chars(version.data(), version.data() + version.size(), record.version);
  const auto kind = std::ranges::find(kind_names, take_until('\n', text));
  if (record.version < 1 || kind == kind_names.end()) return std::nullopt;
  record.kind = static_cast<Kind>(kind - kind_names.begin());
  while (!text.empty()) {
    std::string_view line = take_until('\n', text);
    const std::string_view key = take_until('=', line);
    record.fields.emplace(key, line);
  }
  return record;
}

std::string sealed(std::string text, Kind kind) {
  const std::string seal = first_line(record_version, kind) + ' ' + hash_text(text);
  text += kind == Kind::plot ? fmt::format("<!-- {} -->\n", seal) : fmt::format("# {}\n", seal);
  return text;
}

bool is_sealed(std::string text, Kind kind) {
  std::erase(text, '\r');
  const std::size_t seal_size = sealed("", kind).size();
  return text.size() >= seal_size && sealed(text.substr(0, text.size() - seal_size), kind) == text;
}

}  // namespace sunbake::pipeline
