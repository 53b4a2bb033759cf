#include "pipeline/scan/scan_manifest.hpp"

#include <fmt/core.h>

#include <map>

#include "formats/toml/toml_file.hpp"
#include "pipeline/manifest/entries.hpp"
#include "pipeline/planning/animations.hpp"
#include "pipeline/sources/names.hpp"
#include "text/escape.hpp"
#include "text/figures.hpp"

namespace sunbake::pipeline {
namespace {

namespace fs = std::filesystem;

// As a part of `include`, whose commas part its patterns.
std::string pattern_for(std::string_view name) {
  std::string pattern;
  for (const char letter : name) {
    const bool is_special = letter == '*' || letter == '?' || letter == '[' || letter == ' ';
    pattern += letter == ',' ? "?"
               : is_special  ? fmt::format("[{}]", letter)
                             : std::string(1, letter);
  }
  return pattern;
}

// Digits in place of the number that a frame's name ends in.
std::string pattern_for_frames(const fs::path& name) {
  std::string stem = name.stem().string();
  std::string digits;
  for (; !stem.empty() && stem.back() >= '0' && stem.back() <= '9'; stem.pop_back())
    digits += "[0-9]";
  return pattern_for(stem) + digits + pattern_for(name.extension().string());
}

class EntryWriter {
 public:
  EntryWriter(const fs::path& folder, ScanResults& results) : folder_(folder), results_(results) {}

  // `effects` share a folder.
  std::string entries(std::span<const Effect* const> effects) {
    std::vector<fs::path> names;
    std::vector<std::string> lines;
    for (const Effect* effect : effects) {
      names.push_back(effect->file.name.filename());
      lines.push_back(line_of(pattern_for(names.back().string()), effect->size, effect->frames));
    }
    for (const Group& run : numbered_runs(names)) {
      const auto like_first = [&](std::size_t i) {
        return effects[i]->size == effects[run.front()]->size;
      };
      if (!std::ranges::all_of(run, like_first)) continue;
      for (const std::size_t frame : run) lines[frame].clear();
      const std::string first = pattern_for_frames(names[run.front()]);
      const std::string last = pattern_for_frames(names[run.back()]);
      lines[run.front()] = line_of(first, effects[run.front()]->size, static_cast<int>(run.size()));
      if (last != first) lines[run.back()] = fmt::format("  {},\n", toml_string(last));
    }
    const GameFile& file = effects.front()->file;
    std::string text =
        fmt::format("\n[[texture]]  # {}\n{}include = [\n", counted(effects.size(), "effect"),
                    source_lines(file, file.path().parent_path() / "*"));
    for (const std::string& line : lines) text += line;
    text += "]\n";
    for (const Effect* effect : effects) {
      if (effect->grid.area() == 1) continue;
      ++results_.grids;
      text += fmt::format("\n[[texture]]  # a sheet\n{}grid = \"{}\"\n",
                          source_lines(effect->file, effect->file.path()), size_text(effect->grid));
    }
    return text;
  }

 private:
  std::string line_of(const std::string& pattern, Size size, int frames) {
    results_.animations += frames > 1 ? 1 : 0;
    return fmt::format("  {},  # {}{}\n", toml_string(pattern), size_text(size),
                       frames > 1 ? fmt::format(", an animation of {} frames", frames) : "");
  }

  std::string source_lines(const GameFile& file, const fs::path& source) const {
    const fs::path near = fs::absolute(source).lexically_normal().lexically_proximate(
        fs::absolute(folder_ / ".").lexically_normal());
    const bool is_far = near.empty() || (*near.begin() == ".." && source.is_absolute());
    std::string lines = fmt::format("source = {}\n", toml_string(slashed(is_far ? source : near)));
    if (file.name.has_parent_path() && is_folder(file.root))
      lines += fmt::format("subdir = {}\n", toml_string(slashed(file.name.parent_path())));
    return lines;
  }

  const fs::path& folder_;
  ScanResults& results_;
};

}  // namespace

std::string manifest_of_scan(std::span<const Effect> effects, const fs::path& folder,
                             const Settings& settings, ScanResults& results) {
  std::vector<std::vector<const Effect*>> by_folder;
  std::map<fs::path, std::size_t> places;
  for (const Effect& effect : effects) {
    const auto [place, fresh] =
        places.try_emplace(effect.file.path().parent_path(), by_folder.size());
    (fresh ? by_folder.emplace_back() : by_folder[place->second]).push_back(&effect);
  }
  std::string text = fmt::format(
      "# {} among {}, as `sunbake scan` found them. Add or delete lines as you like.\n"
      "# `sunbake build --dry-run` shows what they will cost, and `sunbake build` bakes them.\n"
      "output = {}\n"
      "prune = true  # a line that is deleted takes its bake with it\n"
      "# budget = \"256M\"  # the most video memory for them all\n{}",
      counted(effects.size(), "effect"), counted(results.textures, "texture"),
      toml_string(slashed(results.output.filename())), defaults_table(settings));
  EntryWriter writer(folder, results);
  for (const std::vector<const Effect*>& neighbours : by_folder) text += writer.entries(neighbours);
  return text + '\n';
}

}  // namespace sunbake::pipeline
