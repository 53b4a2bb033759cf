#include "pipeline/records/ownership.hpp"

#include <algorithm>

#include "formats/platform/paths.hpp"
#include "pipeline/sources/places.hpp"
#include "sunbake/origin.hpp"

namespace sunbake::pipeline {
namespace {

namespace fs = std::filesystem;

bool is_record_of(std::string_view text, Kind kind) {
  const std::optional<Record> record = parse_record(text);
  return record && record->kind == kind;
}

bool is_own_picture(const fs::path& file, Kind kind) {
  const Origin origin = read_origin(file);
  return is_record_of(origin.record, kind) || (kind == Kind::bake && origin.has_old_marks);
}

// 1.1 gave a pack no comment, but its members may speak for it.
bool is_own_pack(const fs::path& file) {
  const Archive archive(file);
  const auto is_bake = [&](const std::string& name) {
    return read_origin(file / platform::path_of(name)).has_old_marks;
  };
  return is_record_of(archive.comment(), Kind::pack) ||
         (!archive.names().empty() && std::ranges::all_of(archive.names(), is_bake));
}

// Ninja allows no comment in a depfile. Ours is known by its first rule, whose targets start with
// the lock and fill a line.
bool is_own_depfile(std::string_view text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  return line.find("sunbake.lock") != line.npos && line.ends_with(": \\");
}

}  // namespace

bool is_own(const fs::path& file, Kind kind) try {
  const auto starts_with_mark = [&](std::string_view mark) {
    return start_of(file, 1024).find(mark) != std::string::npos;
  };
  switch (kind) {
    case Kind::bake:
    case Kind::detail:
    case Kind::screenshot:
      return is_own_picture(file, kind);
    case Kind::pack:
      return is_own_pack(file);
    case Kind::rings:
    case Kind::plot:
    case Kind::manifest:
      return is_sealed(read_text(file), kind);
    case Kind::report:
      return starts_with_mark("<title>sunbake report</title>");
    case Kind::junit:
      return starts_with_mark("\n  <testsuite name=\"sunbake ");
    case Kind::depfile:
      return is_own_depfile(read_text(file));
    case Kind::lock:
      return true;  // Its name says so, however damaged it is.
  }
  return false;
} catch (const Error&) {
  return false;
}

std::optional<BakeRecord> bake_record_of(const fs::path& file) try {
  return parse_bake_record(read_origin(file).record);
} catch (const Error&) {
  return std::nullopt;
}

}  // namespace sunbake::pipeline
