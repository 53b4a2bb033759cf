#include "pipeline/jobs/jobs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <utility>

#include "pipeline/api/options.hpp"
#include "pipeline/jobs/edits.hpp"
#include "pipeline/jobs/guides.hpp"
#include "pipeline/sources/names.hpp"
#include "pipeline/sources/places.hpp"
#include "pipeline/sources/search.hpp"
#include "pipeline/sources/selection.hpp"
#include "sunbake/read.hpp"
#include "text/case_fold.hpp"
#include "text/errors.hpp"

namespace sunbake::pipeline {
namespace {

namespace fs = std::filesystem;

Warning unread_pictures_warning(std::span<const fs::path> files) {
  const std::string others = files.size() > 1 ? fmt::format(" and {} more", files.size() - 1) : "";
  return {"unread-format",
          fmt::format("{}{}: passed over, being of a format that sunbake does not read; convert "
                      "to TGA or PNG first",
                      files.front().string(), others)};
}

std::string nothing_selected(const Settings& settings) {
  if (settings.include.empty()) return "--exclude leaves none of its pictures";
  return fmt::format(
      "none of its pictures is chosen by --include {}{}; --include '*' takes them all",
      fmt::join(settings.include, ","), settings.exclude.empty() ? "" : " and left by --exclude");
}

// Gives why it added no job, if it added none.
std::string add_folder(const fs::path& folder, const Settings& settings,
                       const fs::path& output_folder, Inputs& found) {
  const std::optional<Archive> archive = open_archive_at(folder);
  SourceFinder finder({output_folder});
  const std::vector<fs::path> pictures = finder.find(folder, everything_below);
  const std::vector<fs::path> chosen = selected(pictures, folder, settings);
  const std::vector<fs::path> sources = without_bakes(chosen);
  for (const fs::path& source : sources)
    found.jobs.push_back({.source = source,
                          .name = mirrored_name(source, folder),
                          .settings = settings,
                          .archive = archive,
                          .by_pattern = true});

  const std::set<fs::path>& seen = finder.unread_pictures();
  const std::vector<fs::path> unread = selected({seen.begin(), seen.end()}, folder, settings);
  if (!unread.empty()) found.warnings.push_back(unread_pictures_warning(unread));

  if (!sources.empty()) return {};
  if (!chosen.empty()) return "holds only bakes, and a bake is no source unless it is named";
  if (!pictures.empty()) return nothing_selected(settings);
  if (archive) return "holds no pictures or ring files";
  throw Error("is a folder with no pictures or ring files in it");
}

// A file that is named twice, as overlapping shell patterns do, is baked once.
void remove_repeats(std::vector<Job>& jobs) {
  std::set<std::pair<fs::path, fs::path>> seen;
  std::vector<Job> kept;
  for (Job& job : jobs) {
    if (seen.emplace(resolved(job.source), job.name).second) kept.push_back(std::move(job));
  }
  jobs = std::move(kept);
}

void apply_patches(std::vector<Job>& jobs) {
  std::map<std::string, std::size_t> places;  // In `kept`.
  std::vector<Job> kept;
  for (Job& job : jobs) {
    const std::string name = folded(job.name.string() + job.source.extension().string());
    const auto [place, fresh] = places.emplace(name, kept.size());
    if (!fresh && is_patch_of(job.source, kept[place->second].source)) {
      kept[place->second] = std::move(job);
    } else {
      kept.push_back(std::move(job));
    }
  }
  jobs = std::move(kept);
}

int frame_count(const fs::path& source) {
  // To look into every file would double the unpacking of a game. One that hides its frames under
  // another extension is refused when it is read.
  constexpr std::array animated{".gif", ".png", ".apng", ".webp", ".tif", ".tiff"};
  if (std::ranges::count(animated, lower_case(source.extension().string())) == 0) return 1;
  try {
    return std::min(count_frames(source), max_frames);
  } catch (const Error&) {
    return 1;  // The same error is reported when the file is baked.
  }
}

std::vector<SpriteFrame> places_in_sprite(const fs::path& source) try {
  return has_sprite_extension(source) ? sprite_frames(source) : std::vector<SpriteFrame>();
} catch (const Error&) {
  return {};  // As above.
}

fs::path name_in_darkplaces(const Job& sprite, const SpriteFrame& place) {
  return sprite.name.string() + sprite.source.extension().string() +
         (place.group_size > 1 ? fmt::format("_{}_{}", place.number, place.member)
                               : fmt::format("_{}", place.number));
}

fs::path name_in_xash(const Job& sprite, const SpriteFrame& place) {
  return "materials" / sprite.name /
         (place.group_size > 0 ? fmt::format("group{:02}", 10 * place.number + place.member)
                               : fmt::format("frame{:02}", place.number));
}

}  // namespace

Inputs gather_inputs(std::span<const fs::path> inputs, const Settings& settings,
                     const fs::path& output_folder) {
  Inputs found;
  // Many of a game's archives hold no effects, so one that gives none is an error only if all do.
  std::vector<std::string> barren;
  for (const fs::path& input : inputs) {
    try {
      const std::optional<Archive> archive = open_archive_at(input);
      if (!holds_files(input)) {
        Job& job = found.jobs.emplace_back(
            Job{input, mirrored_name(input, input.parent_path()), settings, std::nullopt, archive});
        job.settings.include = job.settings.exclude = {};  // They chose nothing.
      } else if (const std::string why = add_folder(input, settings, output_folder, found);
                 !why.empty()) {
        barren.emplace_back(file_error(input, why).what());
      }
    } catch (const std::runtime_error&) {
      found.errors.push_back(describe_exception(input));
    }
  }
  if (found.jobs.empty()) std::ranges::move(barren, std::back_inserter(found.errors));
  remove_repeats(found.jobs);
  apply_patches(found.jobs);
  found.jobs = with_frames(with_edits_applied(std::move(found.jobs)));
  SourceFinder finder;
  find_guides(found.jobs, finder);
  return found;
}

bool is_patch_of(const fs::path& later, const fs::path& earlier) {
  const std::optional<fs::path> patch = archive_around(later);
  const std::optional<fs::path> base = archive_around(earlier);
  return patch && base && patch != base &&
         folded(member_name(later, *patch)) == folded(member_name(earlier, *base));
}

std::vector<Job> with_frames(std::vector<Job> jobs) {
  std::vector<Job> all;
  for (Job& job : jobs) {
    const Preset& preset = preset_of(job.settings);
    if (preset.has_arbitrary_mips && is_arbitrary_mip(job.source)) job.settings.png_mips = false;
    const std::vector<SpriteFrame> places = places_in_sprite(job.source);
    const int frames = places.empty() ? frame_count(job.source) : static_cast<int>(places.size());
    if (frames == 1 && places.empty()) {
      all.push_back(std::move(job));
      continue;
    }
    for (int frame = 0; frame < frames; ++frame) {
      Job& added = all.emplace_back(job);
      added.frame = frame;
      added.stem = job.name;
      if (frames > 1) added.name += fmt::format("-{:03}", frame);
      if (places.empty()) continue;
      added.other_names = {added.name, name_in_darkplaces(job, places[frame]),
                           name_in_xash(job, places[frame])};
      added.name = added.other_names[static_cast<std::size_t>(preset.sprite_names)];
    }
  }
  return all;
}

std::vector<fs::path> inputs_of(const Job& job) {
  std::vector<fs::path> files;
  const auto add = [&](const fs::path& file) {
    if (!file.empty()) files.push_back(file);
    std::ranges::move(layers_of(file), std::back_inserter(files));
  };
  add(job.source);
  if (job.settings.formats.empty()) add(job.original);
  for (const CellEdit& edit : job.cell_edits) add(edit.file);
  add(job.guide);
  return files;
}

std::vector<fs::path> files_read_by(std::span<const Job> jobs) {
  std::vector<fs::path> files;
  for (const Job& job : jobs) {
    for (const fs::path& file : inputs_of(job)) files.push_back(file_on_disk(file));
    // Whether or not it is read, the picture that an edit stands for must not be lost.
    if (!job.original.empty() && is_present(file_on_disk(job.original)))
      files.push_back(file_on_disk(job.original));
  }
  files.erase(std::unique(files.begin(), files.end()), files.end());
  return files;
}

}  // namespace sunbake::pipeline
