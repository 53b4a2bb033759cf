// A bake's record: which source it was made from, and how that was read.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "pipeline/records/record.hpp"
#include "sunbake/pipeline/settings.hpp"

namespace sunbake::pipeline {

using SettingNames = std::set<std::string, std::less<>>;

struct BakeRecord {
  std::string source_hash;  ///< SourceFile::hash.
  Size source_size;
  Size baked_from;           ///< The source's size, unless it was resampled.
  std::vector<Rect> cells;   ///< In `baked_from`.
  bool rings_alone = false;  ///< The user asked for a picture that need not be like its source.
  bool of_ring_file = false;
  bool is_keyed = false;  ///< The bake holds the colour key, as its source does, and no alpha.
  /// With what was found in place of `auto`. Those that the file itself shows are not kept.
  Settings settings;
  bool is_edited = false;  ///< An edit took the place of the source, or of some of its cells.
};

std::string record_text(const BakeRecord& record);

/// Nothing, if the text is no bake's record. Throws Error for one that is damaged, or too new.
std::optional<BakeRecord> parse_bake_record(std::string_view text);

/// `given`, with the record's settings in place of those that are at their defaults and not
/// `stated`.
Settings with_recorded(const BakeRecord& record, Settings given, const SettingNames& stated);

}  // namespace sunbake::pipeline
