// What every output says of itself. docs/reference/records.md defines the format.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace sunbake::pipeline {

/// What a file is written as. No kind takes the place of another.
enum class Kind {
  bake,
  pack,
  rings,
  detail,
  plot,
  screenshot,
  report,
  junit,
  depfile,
  lock,
  manifest
};

inline constexpr int record_version = 1;

using RecordFields = std::map<std::string, std::string, std::less<>>;

struct Record {
  Kind kind = Kind::bake;
  RecordFields fields;  ///< No key or value holds a line's end.
  int version = record_version;
};

std::string record_text(const Record& record);

/// Nothing, if the text is no record.
std::optional<Record> parse_record(std::string_view text);

/// A ring file, a manifest or a plot, ended by a comment that holds the hash of the rest.
std::string sealed(std::string text, Kind kind);

/// Whether the text is as sealed() gave it, but for the line ends that Git may change.
bool is_sealed(std::string text, Kind kind);

}  // namespace sunbake::pipeline
