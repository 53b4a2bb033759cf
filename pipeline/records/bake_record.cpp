#include "pipeline/records/bake_record.hpp"

#include <algorithm>

#include "formats/cells_text.hpp"
#include "pipeline/api/options.hpp"
#include "text/figures.hpp"

namespace sunbake::pipeline {
namespace {

constexpr auto recorded_settings = std::to_array<std::string_view>(
    {"alpha", "clip", "color-key", "colorspace", "exclude", "fade-border", "flip", "grid",
     "include", "keep-coverage", "likeness", "max-size", "mip-suffix", "png-mips", "pow2", "suffix",
     "tolerance", "wrap"});

/// `check` has no use for these. They let a manifest be written that bakes the same again.
constexpr auto redraw_settings = std::to_array<std::string_view>(
    {"for", "detail", "enlarge", "method", "strength", "zstd", "zstd-level"});

bool is_default(const Setting& setting, const Settings& settings) {
  return setting.get(settings) == setting.get({});
}

std::vector<std::string_view> all_recorded() {
  std::vector<std::string_view> names(redraw_settings.begin(), redraw_settings.end());
  names.insert(names.end(), recorded_settings.begin(), recorded_settings.end());
  return names;
}

}  // namespace

std::string record_text(const BakeRecord& record) {
  RecordFields fields{{"source", record.source_hash},
                      {"source-size", size_text(record.source_size)}};
  if (record.baked_from != record.source_size) fields["baked-from"] = size_text(record.baked_from);
  if (!record.cells.empty())
    fields["cells"] =
        formats::cells_text({.source_size = record.baked_from, .cells = record.cells});
  if (record.rings_alone) fields["rings-alone"] = "true";
  if (record.is_keyed) fields["keyed"] = "true";
  if (record.is_edited) fields["edited"] = "true";
  if (record.of_ring_file) fields["ring-file"] = "true";
  if (record.settings.formats.empty()) fields["format"] = "same";
  if (record.settings.analysis.scale.rule == Scale::Rule::automatic) fields["scale"] = "auto";
  for (const std::string_view name : all_recorded()) {
    const Setting& setting = setting_named(name);
    if (is_default(setting, record.settings)) continue;
    // No file that a game loads has a line's end in its name, and `?` matches one.
    std::ranges::replace(fields[std::string(name)] = setting.get(record.settings), '\n', '?');
  }
  return record_text(Record{Kind::bake, fields});
}

std::optional<BakeRecord> parse_bake_record(std::string_view text) {
  std::optional<Record> record = parse_record(text);
  if (!record || record->kind != Kind::bake) return std::nullopt;
  if (record->version > record_version)
    throw Error("a later release of sunbake wrote this file; upgrade, or bake it again");

  RecordFields& fields = record->fields;
  BakeRecord bake{.source_hash = fields["source"],
                  .source_size = formats::parse_source_size(fields["source-size"]),
                  .rings_alone = fields.contains("rings-alone"),
                  .of_ring_file = fields.contains("ring-file"),
                  .is_keyed = fields.contains("keyed"),
                  .is_edited = fields.contains("edited")};
  bake.baked_from = fields.contains("baked-from") ? formats::parse_source_size(fields["baked-from"])
                                                  : bake.source_size;
  if (fields.contains("cells")) bake.cells = formats::parse_cells(fields["cells"], bake.baked_from);
  // Each setting is recorded for itself, so the engine is only named, and sets none.
  bake.settings.engine = fields["for"];
  fields.erase("for");
  if (fields.contains("format")) bake.settings.formats.clear();
  if (fields.contains("scale")) bake.settings.analysis.scale = Scale::Rule::automatic;
  for (const std::string_view name : all_recorded()) {
    const auto field = fields.find(name);
    try {
      if (field != fields.end()) setting_named(name).set(bake.settings, field->second);
    } catch (const Error& error) {
      throw Error("damaged file: in its record, " + field->first + ' ' + error.what());
    }
  }
  return bake;
}

Settings with_recorded(const BakeRecord& record, Settings given, const SettingNames& stated) {
  for (const std::string_view name : recorded_settings) {
    const Setting& setting = setting_named(name);
    if (is_default(setting, given) && !stated.contains(name) &&
        !is_default(setting, record.settings))
      setting.set(given, setting.get(record.settings));
  }
  return given;
}

}  // namespace sunbake::pipeline
