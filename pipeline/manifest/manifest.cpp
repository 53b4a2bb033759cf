#include "pipeline/manifest/manifest.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <utility>

#include "formats/platform/paths.hpp"
#include "formats/toml/toml_file.hpp"
#include "pipeline/api/options.hpp"
#include "pipeline/jobs/edits.hpp"
#include "pipeline/jobs/guides.hpp"
#include "pipeline/jobs/outputs.hpp"
#include "pipeline/manifest/marks.hpp"
#include "pipeline/sources/names.hpp"
#include "pipeline/sources/places.hpp"
#include "pipeline/sources/search.hpp"
#include "pipeline/sources/selection.hpp"
#include "pipeline/sources/spelling.hpp"
#include "text/case_fold.hpp"
#include "text/errors.hpp"

namespace sunbake::pipeline {
namespace {

namespace fs = std::filesystem;

constexpr int manifest_version = 1;
constexpr const char* default_output = "baked";

std::vector<std::string_view> with_setting_names(std::vector<std::string_view> keys) {
  for (const Setting& setting : all_settings()) keys.push_back(setting.name);
  return keys;
}

// The value as it would be typed after the flag.
std::string flag_text(const Setting& setting, const toml::node& node) {
  switch (setting.type) {
    case Setting::Type::word:
      return as_string(node, setting.name);
    case Setting::Type::boolean:
      return fmt::to_string(as_boolean(node, setting.name));
    case Setting::Type::number_or_auto:
      if (lower_case(node.value_or(std::string())) == "auto") return "auto";
      if (node.is_string()) {
        throw error_at(
            node, fmt::format("{} expects a number without quotes, or \"auto\"", setting.name));
      }
      [[fallthrough]];
    case Setting::Type::integer:
    case Setting::Type::number:
      return fmt::to_string(as_number(node, setting.name));
    case Setting::Type::words:
      break;
  }
  std::vector<std::string> words;
  for (const toml::node* word : one_or_many(node)) words.push_back(as_string(*word, setting.name));
  return fmt::to_string(fmt::join(words, ","));
}

Settings with_keys_of(const toml::table& table, Settings settings) {
  for (const Setting& setting : all_settings()) {
    const toml::node* node = table.get(setting.name);
    if (node == nullptr) continue;
    const std::string text = flag_text(setting, *node);
    try {
      setting.set(settings, text);
    } catch (const Error& error) {
      throw error_at(*node, fmt::format("{} {}", setting.name, error.what()));
    }
  }
  return settings;
}

// An inherited `zstd` need not suit every entry's formats, but the entry's own must.
void check_own_keys(const toml::table& entry, const Settings& merged) {
  const Settings own = with_keys_of(entry, {.formats = merged.formats});
  try {
    check_combination(own);
    check_loadable(merged);
  } catch (const Error& error) {
    throw error_at(entry, error.what());
  }
}

// A path that must stay below the output folder. Empty if the key is absent.
fs::path path_below(const toml::table& entry, std::string_view key) {
  const toml::node* node = entry.get(key);
  if (node == nullptr) return {};
  fs::path path = as_path(*node, key).lexically_normal();
  if (path.has_root_path() || (!path.empty() && *path.begin() == "..")) {
    throw error_at(*node, fmt::format("{} must stay inside the output folder", key));
  }
  return path;
}

// One file that an entry's `source` leads to.
struct Match {
  fs::path source;
  fs::path name;
  fs::path name_in_subdir;  ///< Without the folders of an archive that the entry spells out.
  bool by_pattern = false;
};

class ManifestReader {
 public:
  ManifestReader(const fs::path& file, const toml::table& root, const fs::path& output)
      : folder_(file.parent_path()) {
    expect_keys(root, {"version", "output", "prune", "budget", "defaults", "texture"});
    read_budget(root);
    if (const toml::node* node = root.get("prune")) manifest_.prune = as_boolean(*node, "prune");
    const toml::node* stated = root.get("output");
    const auto [start, way] = anchored(stated ? as_path(*stated, "output") : default_output);
    const fs::path own = start / way;
    // Bakes in the manifest's own folder are no sources, even when this run writes elsewhere.
    const fs::path own_output = own.empty() ? "." : own;
    manifest_.output = output.empty() ? own_output : output;
    finder_ = SourceFinder({own_output, manifest_.output});

    if (const toml::node* node = root.get("defaults")) {
      const toml::table& defaults = as_table(*node, "defaults");
      expect_keys(defaults, with_setting_names({"budget"}));
      read_budget(defaults);
      defaults_ = with_keys_of(defaults, {});
    }
    if (const toml::node* entries = root.get("texture")) {
      for (const toml::node* entry : one_or_many(*entries)) add_entry(as_table(*entry, "texture"));
    }
    add_edits();
    if (manifest_.jobs.empty()) {
      throw file_error(file, "names no textures; add a [[texture]] with a source");
    }
    for (Job& job : manifest_.jobs) {
      job.archive = open_archive_at(job.source);
      apply_mark(job, defaults_);
      if (!job.settings.guide.empty()) {
        const auto [from, guide] = anchored(job.settings.guide);
        job.settings.guide = from / respeller_.respell(from, guide);
      }
      // Their work is done, and a change to them is to make no bake stale.
      job.settings.include = job.settings.exclude = {};
    }
    manifest_.jobs = with_frames(std::move(manifest_.jobs));
    find_guides(manifest_.jobs, finder_);
    manifest_.searched.assign(finder_.listed_folders().begin(), finder_.listed_folders().end());
  }

  Manifest take() { return std::move(manifest_); }

 private:
  struct Origin {
    std::size_t job;
    bool by_pattern;
    std::string place;
  };

  /// A ring file that names its own source.
  struct FoundEdit {
    const toml::table* entry;
    Match match;
    Original original;
  };
  struct NamedEdit {
    std::size_t job;
    fs::path file;
    std::optional<std::variant<int, Rect>> cell;
  };

  void read_budget(const toml::table& table) {
    const toml::node* node = table.get("budget");
    if (node == nullptr) return;
    try {
      manifest_.budget =
          parse_bytes(node->is_integer() ? std::to_string(node->value_or(std::int64_t{0}))
                                         : node->value_or(std::string()));
    } catch (const Error& error) {
      throw error_at(*node, fmt::format("budget {}", error.what()));
    }
  }

  void add_entry(const toml::table& entry) {
    expect_keys(entry, with_setting_names({"source", "subdir", "name", "edit", "cell", "mark"}));
    // Read first, so that a mistyped value is reported ahead of a missing file.
    const Settings settings = with_keys_of(entry, defaults_);
    const fs::path subdir = path_below(entry, "subdir");
    std::vector<Match> matches = matches_of(entry, settings);

    if (const toml::node* node = entry.get("name")) {
      const fs::path name = path_below(entry, "name");
      if (!name.has_filename() || name == ".") throw error_at(*node, "name must be a file's name");
      if (matches.size() > 1) {
        throw error_at(*node,
                       fmt::format("name needs one source, and there are {}", matches.size()));
      }
      matches.front().name = matches.front().name_in_subdir = name;
    }
    for (Match& match : matches) {
      match.name = (entry.contains("subdir") ? subdir / match.name_in_subdir : match.name)
                       .lexically_normal();
      const std::optional<Original> original = replaced_by(match.source, settings);
      if (original) {
        edits_.push_back({&entry, match, *original});
      } else {
        add_job(entry, match, settings);
      }
    }
    if (entry.contains("edit") || entry.contains("cell")) read_edit(entry, matches);
  }

  void read_edit(const toml::table& entry, std::span<const Match> matches) {
    const toml::node* node = entry.get("edit");
    if (node == nullptr)
      throw error_at(*entry.get("cell"), "a cell needs an edit, to take its place");
    if (matches.size() > 1)
      throw error_at(*node, fmt::format("edit needs one source, and there are {}", matches.size()));
    const auto [start, way] = anchored(as_path(*node, "edit"));
    const fs::path file = start / respeller_.respell(start, way.lexically_normal());
    if (!is_present(file)) throw error_at(*node, fmt::format("there is no file {}", file.string()));
    std::optional<std::variant<int, Rect>> cell;
    if (const auto own = replaced_by(file, {.formats = {}}); own && own->part) cell = *own->part;
    if (const toml::node* number = entry.get("cell")) cell = as_integer(*number, "cell");
    const Origin* origin = origin_of(matches.front(), with_keys_of(entry, defaults_));
    if (origin == nullptr) throw error_at(*node, "the source of an edit must be a picture");
    named_edits_.push_back({origin->job, file, cell});
  }

  // Last, so that each finds its original whatever the order of the entries.
  void add_edits() {
    std::map<fs::path, std::size_t> by_source;
    for (std::size_t i = 0; i < manifest_.jobs.size() && !edits_.empty(); ++i)
      by_source.emplace(resolved(manifest_.jobs[i].source), i);
    for (const auto& [entry, edit, original] : edits_) {
      Match match{original.picture, name_in_place_of(original, edit.name)};
      const auto found = by_source.find(resolved(original.picture));
      if (entry->contains("name")) {
        match.name = edit.name;
      } else if (entry->contains("subdir")) {
        match.name = edit.name.parent_path() / texture_name(original.picture);
      } else if (found != by_source.end()) {
        match = {manifest_.jobs[found->second].source, manifest_.jobs[found->second].name};
      }
      const std::size_t job = add_job(*entry, match, with_keys_of(*entry, defaults_));
      named_edits_.push_back({job, edit.source, original.part});
    }
    for (const auto& [job, file, cell] : named_edits_) apply_edit(file, cell, manifest_.jobs[job]);
  }

  // The earlier job that writes the match's outputs. Two whose formats are `same` differ by their
  // extensions too.
  Origin* origin_of(const Match& match, const Settings& settings) {
    for (Origin& origin : origins_[match.name]) {
      const Job& job = manifest_.jobs[origin.job];
      if (job.source == match.source) return &origin;
    }
    for (Origin& origin : origins_[match.name]) {
      const Job& job = manifest_.jobs[origin.job];
      const bool apart =
          job.settings.formats.empty() && settings.formats.empty() && !is_ring_file(match.source) &&
          same_extension(job.stands_for(), job.settings) != same_extension(match.source, settings);
      if (!apart) return &origin;
    }
    return nullptr;
  }

  // A later entry for an output changes the keys that it names. It may change the source too, but
  // only by naming a file in place of a pattern's match, or a patch of an archive: two patterns
  // that meet are a mistake. Gives the job's index.
  std::size_t add_job(const toml::table& entry, const Match& match, const Settings& settings) {
    const Origin origin{manifest_.jobs.size(), match.by_pattern, place_of(entry)};
    Origin* const found = origin_of(match, settings);
    if (found == nullptr) manifest_.jobs.push_back({match.source, match.name, defaults_});

    Origin& earlier = found != nullptr ? *found : origins_[match.name].emplace_back(origin);
    Job& job = manifest_.jobs[earlier.job];
    const bool replaces =
        (earlier.by_pattern && !match.by_pattern) || is_patch_of(match.source, job.source);
    if (found != nullptr && !replaces && resolved(job.source) != resolved(match.source)) {
      const auto clash = [&](const fs::path& rival, const std::string& place) {
        return fmt::format(
            "it and {} ({}) would both be baked as {}; give one another subdir or name",
            rival.string(), place, match.name.string());
      };
      job.clash = clash(match.source, origin.place);
      manifest_.jobs.push_back({.source = match.source,
                                .name = match.name,
                                .settings = settings,
                                .clash = clash(job.source, earlier.place)});
      origins_[match.name].push_back(origin);
      return origin.job;
    }
    earlier = {earlier.job, match.by_pattern, origin.place};
    if (is_ring_file(match.source) && !is_ring_file(job.source)) job.original = job.source;
    job.source = match.source;
    job.by_pattern = match.by_pattern;
    job.settings = with_keys_of(entry, job.settings);
    check_own_keys(entry, job.settings);
    if (const toml::node* mark = entry.get("mark")) job.mark = read_mark(*mark);
    return earlier.job;
  }

  std::vector<Match> matches_of(const toml::table& entry, const Settings& settings) {
    std::vector<Match> matches;
    if (const toml::node* sources = entry.get("source")) {
      for (const toml::node* source : one_or_many(*sources))
        add_matches(*source, settings, matches);
    }
    if (matches.empty()) throw error_at(entry, "this texture has no source");
    return matches;
  }

  void add_matches(const toml::node& node, const Settings& settings, std::vector<Match>& matches) {
    const auto [start, way] = anchored(as_path(node, "source"));
    const fs::path text = respeller_.respell(start, way.lexically_normal());
    if (text.empty()) throw error_at(node, "source is empty");
    const fs::path whole = text == "." ? start : start / text;
    // Held, or each member that is named would have it listed again.
    open_archives_.push_back(open_archive_at(whole));
    const bool is_whole_folder = holds_files(start / text);
    if (!is_whole_folder && is_present(whole)) {
      matches.push_back({whole, mirrored_name(whole, whole.parent_path()), texture_name(whole)});
      return;
    }

    const std::size_t before = matches.size();
    bool any_found = false;
    const auto add_below = [&](const fs::path& base, const fs::path& pattern) {
      const std::vector<fs::path> found = finder_.find(base, pattern);
      any_found |= !found.empty();
      for (const fs::path& source : without_bakes(selected(found, base, settings))) {
        matches.push_back({source, mirrored_name(source, base),
                           source.lexically_relative(base).parent_path() / texture_name(source),
                           true});
      }
    };
    if (is_whole_folder) {
      add_below(whole, everything_below);
    } else if (const auto [base, pattern] = split(start, text);
               !pattern.empty() && holds_files(base / ".")) {
      add_below(base, pattern);
      if (has_archive_extension(pattern)) {
        for (const fs::path& archive : finder_.find_archives(base, pattern))
          add_below(archive, everything_below);
      }
    }
    if (matches.size() == before) {
      throw error_at(
          node,
          fmt::format("source \"{}\" matches no picture or ring file{}", text.string(),
                      any_found ? " that include and exclude leave, and that is no bake" : ""));
    }
  }

  // The folder that a path of the manifest starts from, and the way from there.
  std::pair<fs::path, fs::path> anchored(const fs::path& typed) const {
    const fs::path share = platform::share_of(typed);
    if (share.empty()) return {folder_, typed};
    return {share, typed.lexically_relative(share)};
  }

  // The folder before the first wildcard, and the pattern from there on.
  static std::pair<fs::path, fs::path> split(fs::path base, const fs::path& text) {
    fs::path pattern;
    for (const fs::path& part : text)
      (pattern.empty() && !has_wildcard(part) ? base : pattern) /= part;
    return {base, pattern};
  }

  fs::path folder_;
  Respeller respeller_;
  SourceFinder finder_;
  Settings defaults_;
  Manifest manifest_;
  std::map<fs::path, std::vector<Origin>> origins_;  // By output name.
  std::vector<FoundEdit> edits_;
  std::vector<NamedEdit> named_edits_;
  std::vector<std::optional<Archive>> open_archives_;
};

}  // namespace

fs::path manifest_at(const fs::path& path) {
  return is_folder(path) ? path / "sunbake.toml" : path;
}

Manifest read_manifest(const fs::path& file, const fs::path& output) {
  return ManifestReader(file, read_toml(file, manifest_version), output).take();
}

}  // namespace sunbake::pipeline
