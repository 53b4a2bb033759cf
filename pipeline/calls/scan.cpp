#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "pipeline/api/options.hpp"
#include "pipeline/calls/run.hpp"
#include "pipeline/manifest/entries.hpp"
#include "pipeline/planning/animations.hpp"
#include "pipeline/scan/effect_names.hpp"
#include "pipeline/scan/scan_manifest.hpp"
#include "pipeline/sources/names.hpp"
#include "pipeline/sources/selection.hpp"
#include "sunbake/read.hpp"
#include "text/case_fold.hpp"
#include "text/errors.hpp"
#include "text/figures.hpp"

namespace sunbake::pipeline {
namespace {

namespace fs = std::filesystem;

/// So many sprites in a grid are a sheet of effects, whatever it is called.
constexpr std::size_t least_sheet = 6;
constexpr int least_walls = 4;

Size regular_grid(std::span<const Rect> cells, Size whole) {
  if (cells.empty()) return {1, 1};
  const Size cell = cells.front().size;
  const auto is_alike = [&](const Rect& other) { return other.size == cell; };
  if (cell.area() * cells.size() != whole.area() || !std::ranges::all_of(cells, is_alike))
    return {1, 1};
  return {whole.width / cell.width, whole.height / cell.height};
}

/// A picture that its name does not rule out.
struct Candidate {
  GameFile file;
  Look needed;
  std::optional<Effect> effect;  ///< What it would be, if it can be read.
  Look look = Look::blank;
  bool is_taken = false;
};

void examine(Candidate& candidate) {
  const fs::path path = candidate.file.path();
  auto [picture, storage] = read_stored_picture(path);
  // An animation often starts from nothing.
  if (storage.frames > 1) picture = read_stored_picture(path, storage.frames / 2).picture;
  candidate.look = look_of(picture);
  Effect& effect = candidate.effect.emplace(
      Effect{candidate.file, picture.image.size(), {1, 1}, storage.frames});
  const bool may_be_sheet = candidate.needed == Look::sprite && candidate.look == Look::placed;
  if (storage.frames == 1 && (candidate.look >= candidate.needed || may_be_sheet))
    effect.grid = regular_grid(prepare(std::move(picture)).cells, effect.size);
  if (may_be_sheet && effect.grid.area() >= least_sheet) candidate.look = Look::sprite;
}

/// Among walls, a picture that stands on a ground is more often a lamp, a sign or a plant.
void judge_by_neighbours(std::span<Candidate> candidates) {
  std::map<fs::path, std::array<int, 2>> counts;  // Of surfaces, and of all.
  for (const Candidate& each : candidates) {
    auto& [surfaces, all] = counts[each.file.name.parent_path()];
    surfaces += each.look == Look::filled && each.needed > Look::filled ? 1 : 0;
    ++all;
  }
  for (Candidate& each : candidates) {
    const auto [surfaces, all] = counts[each.file.name.parent_path()];
    const bool is_among_walls = surfaces >= least_walls && 2 * surfaces > all;
    const Look stricter = each.needed == Look::placed ? Look::sprite : Look::glow;
    each.is_taken =
        each.look >= (is_among_walls && each.needed > Look::filled ? stricter : each.needed);
  }
}

/// A frame that kept its old texels would flicker among the others.
void complete_animations(std::span<Candidate> candidates) {
  std::vector<fs::path> names(candidates.size());
  std::ranges::transform(candidates, names.begin(),
                         [](const auto& each) { return each.file.name; });
  for (const Group& run : numbered_runs(names)) {
    const auto is_taken = [&](std::size_t frame) { return candidates[frame].is_taken; };
    if (2 * std::ranges::count_if(run, is_taken) <= std::ssize(run)) continue;
    for (const std::size_t frame : run) candidates[frame].is_taken = true;
  }
}

std::string without_extension(const fs::path& name) {
  return folded(slashed(name.parent_path() / name.stem()));
}

Settings settings_to_build(const Settings& asked) {
  if (!asked.engine.empty()) return settings_for(asked.engine);
  return {.formats = {}, .analysis = {.scale = Scale::Rule::automatic}, .max_size = 2048};
}

std::vector<Candidate> candidates_in(const GameFiles& game, const Settings& settings) {
  std::set<std::string> bases;
  for (const GameFile& file : game.pictures) bases.insert(without_extension(file.name));
  std::vector<Candidate> candidates;
  const bool only_sprites = preset_of(settings).replaces_only_sprites;
  for (const GameFile& file : game.pictures) {
    const std::string stem = without_extension(file.name);
    const std::size_t last_word = stem.find_last_of("_.-");
    const std::optional<Look> needed = look_needed(
        file.name, last_word != std::string::npos && bases.contains(stem.substr(0, last_word)));
    if (needed && can_spell(file.path()) && (!only_sprites || has_sprite_extension(file.name)) &&
        !selected({file.path()}, file.root, {.exclude = settings.exclude}).empty())
      candidates.push_back({file, *needed});
  }
  return candidates;
}

void run_scan(const ScanRequest& request, const RunOptions& options, ScanResults& results) {
  if (!is_manifest(request.manifest))
    throw file_error(request.manifest, "a manifest's name ends in .toml");
  const Claim claim{request.manifest, "--output", Kind::manifest, request.settings.overwrite};
  refuse_losses({&claim, 1}, {});
  const GameFiles game = list_game(request.game);
  results.warnings = game.warnings;
  results.textures = game.pictures.size();

  std::vector<Candidate> candidates = candidates_in(game, request.settings);
  std::vector<Job> jobs;
  jobs.reserve(candidates.size());
  for (const Candidate& candidate : candidates) jobs.push_back({candidate.file.path()});
  std::vector<Outcome> unread = run_jobs(
      jobs, options, [&](const Job& job, Outcome&) { examine(candidates[&job - jobs.data()]); });
  if (options.stop.stop_requested()) throw Error("cancelled");
  std::erase_if(unread, [](const Outcome& outcome) { return outcome.error.empty(); });
  if (!unread.empty()) {
    results.warnings.push_back(
        {"unread-picture",
         fmt::format("{} passed over, such as {}", counted(unread.size(), "unreadable picture"),
                     unread.front().error)});
  }

  judge_by_neighbours(candidates);
  complete_animations(candidates);
  std::vector<Effect> effects;
  for (const Candidate& candidate : candidates) {
    if (!candidate.is_taken || !candidate.effect) continue;
    effects.push_back(*candidate.effect);
    results.effects.push_back(candidate.file.path());
  }
  if (effects.empty())
    throw Error(fmt::format("no effect was found among {}, so no manifest is written",
                            counted(results.textures, "texture")));
  const fs::path folder = request.manifest.parent_path();
  const bool is_loose = game.archives.empty() || preset_of(request.settings).replaces_only_sprites;
  results.output = folder / (is_loose ? "sunbake-mod" : name_after(game.archives));
  write_file(request.manifest,
             sealed(manifest_of_scan(effects, folder, settings_to_build(request.settings), results),
                    Kind::manifest));
}

}  // namespace

ScanResults scan(const ScanRequest& request, const RunOptions& options) {
  ScanResults results;
  try {
    run_scan(request, options, results);
  } catch (const std::exception&) {
    results.errors = exception_lines();
  }
  return results;
}

}  // namespace sunbake::pipeline
