#include <fmt/core.h>

#include <algorithm>

#include "pipeline/api/options.hpp"
#include "pipeline/calls/run.hpp"
#include "pipeline/manifest/entries.hpp"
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

Size regular_grid(std::span<const Rect> cells, Size whole) {
  if (cells.empty()) return {1, 1};
  const Size cell = cells.front().size;
  const auto is_alike = [&](const Rect& other) { return other.size == cell; };
  if (cell.area() * cells.size() != whole.area() || !std::ranges::all_of(cells, is_alike))
    return {1, 1};
  return {whole.width / cell.width, whole.height / cell.height};
}

std::optional<Effect> as_effect(const GameFile& file, Look needed) {
  auto [picture, storage] = read_stored_picture(file.path());
  // An animation often starts from nothing.
  if (storage.frames > 1) picture = read_stored_picture(file.path(), storage.frames / 2).picture;
  const Look look = look_of(picture);
  const bool may_be_sheet = needed == Look::sprite && look == Look::placed;
  if (look < needed && !may_be_sheet) return std::nullopt;
  const Size size = picture.image.size();
  const Size grid =
      storage.frames > 1 ? Size{1, 1} : regular_grid(prepare(std::move(picture)).cells, size);
  if (may_be_sheet && grid.area() < least_sheet) return std::nullopt;
  return Effect{file, size, grid, storage.frames};
}

std::string without_extension(const fs::path& name) {
  return folded(slashed(name.parent_path() / name.stem()));
}

Settings settings_to_build(const Settings& asked) {
  if (!asked.engine.empty()) return settings_for(asked.engine);
  return {.formats = {}, .analysis = {.scale = Scale::Rule::automatic}, .max_size = 2048};
}

// Each picture that its name does not rule out, with how it must look.
std::vector<std::pair<GameFile, Look>> candidates_in(const GameFiles& game,
                                                     const Settings& settings) {
  std::set<std::string> bases;
  for (const GameFile& file : game.pictures) bases.insert(without_extension(file.name));
  std::vector<std::pair<GameFile, Look>> candidates;
  const bool only_sprites = settings.engine == "xash";
  for (const GameFile& file : game.pictures) {
    const std::string stem = without_extension(file.name);
    const std::size_t last_word = stem.find_last_of("_.-");
    const std::optional<Look> needed = look_needed(
        file.name, last_word != std::string::npos && bases.contains(stem.substr(0, last_word)));
    if (needed && can_spell(file.path()) && (!only_sprites || has_sprite_extension(file.name)) &&
        !selected({file.path()}, file.root, {.exclude = settings.exclude}).empty())
      candidates.emplace_back(file, *needed);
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

  const auto candidates = candidates_in(game, request.settings);
  std::vector<Job> jobs;
  jobs.reserve(candidates.size());
  for (const auto& [file, needed] : candidates) jobs.push_back({file.path()});
  std::vector<std::optional<Effect>> found(jobs.size());
  std::vector<Outcome> unread = run_jobs(jobs, options, [&](const Job& job, Outcome&) {
    const auto& [file, needed] = candidates[&job - jobs.data()];
    found[&job - jobs.data()] = as_effect(file, needed);
  });
  if (options.stop.stop_requested()) throw Error("cancelled");
  std::erase_if(unread, [](const Outcome& outcome) { return outcome.error.empty(); });
  if (!unread.empty()) {
    results.warnings.push_back(
        {"unread-picture",
         fmt::format("{} passed over, such as {}", counted(unread.size(), "unreadable picture"),
                     unread.front().error)});
  }

  std::vector<Effect> effects;
  for (const std::optional<Effect>& effect : found) {
    if (!effect) continue;
    effects.push_back(*effect);
    results.effects.push_back(effect->file.path());
  }
  if (effects.empty())
    throw Error(fmt::format("no effect was found among {}, so no manifest is written",
                            counted(results.textures, "texture")));
  const fs::path folder = request.manifest.parent_path();
  const bool is_loose = game.archives.empty() || request.settings.engine == "xash";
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
