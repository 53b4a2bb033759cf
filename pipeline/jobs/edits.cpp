#include "pipeline/jobs/edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "pipeline/jobs/jobs.hpp"
#include "pipeline/jobs/outputs.hpp"
#include "pipeline/records/ownership.hpp"
#include "pipeline/sources/names.hpp"
#include "pipeline/sources/places.hpp"
#include "text/case_fold.hpp"

namespace sunbake::pipeline {

namespace fs = std::filesystem;

std::optional<Original> replaced_by(const fs::path& file, const Settings& settings) try {
  std::optional<Original> original = is_ring_file(file) ? ring_file_original(file) : std::nullopt;
  const bool takes_place = original && (original->part || settings.formats.empty() ||
                                        folded(texture_name(file).string()) ==
                                            folded(texture_name(original->picture).string()));
  return takes_place ? original : std::nullopt;
} catch (const Error&) {
  return std::nullopt;  // The same error is reported when the file is baked.
}

fs::path name_in_place_of(const Original& original, const fs::path& name) {
  const fs::path& picture = original.picture;
  if (!original.subdir.empty()) return (original.subdir / texture_name(picture)).lexically_normal();
  if (archive_around(picture)) return mirrored_name(picture, picture.parent_path());
  return name.parent_path() / texture_name(picture);
}

void apply_edit(const fs::path& file, const std::optional<std::variant<int, Rect>>& cell,
                Job& job) {
  const auto is_this = [&](const fs::path& other) { return resolved(other) == resolved(file); };
  if ((!cell && is_this(job.source)) ||
      std::ranges::any_of(job.cell_edits, [&](const CellEdit& edit) {
        return edit.cell == cell && is_this(edit.file);
      }))
    return;
  if (!job.original.empty() || (!cell && job.is_edited())) {
    const fs::path& other = job.original.empty() ? job.cell_edits.front().file : job.source;
    job.clash = fmt::format(
        "{} and {} would both take the place of {}; keep one, or give the other a name in a "
        "manifest",
        other.string(), file.string(), job.stands_for().string());
  } else if (cell) {
    job.cell_edits.push_back({file, *cell});
  } else {
    job.original = std::exchange(job.source, file);
  }
}

std::vector<Job> with_edits_applied(std::vector<Job> jobs) {
  std::vector<std::pair<Job, Original>> edits;
  std::vector<Job> kept;
  for (Job& job : jobs) {
    if (std::optional<Original> original = replaced_by(job.source, job.settings)) {
      edits.emplace_back(std::move(job), std::move(*original));
    } else {
      // Another run, under `--format same`, may have given it that name.
      if (const auto source = replaced_by(job.source, {.formats = {}}))
        job.other_names = {name_in_place_of(*source, job.name)};
      kept.push_back(std::move(job));
    }
  }
  std::map<fs::path, std::size_t> by_source;
  std::multimap<std::string, std::size_t> by_name;
  for (std::size_t i = 0; i < kept.size() && !edits.empty(); ++i) {
    by_source.emplace(resolved(kept[i].source), i);
    by_name.emplace(folded(kept[i].name.string()), i);
  }
  for (const auto& [edit, original] : edits) {
    const fs::path name = name_in_place_of(original, edit.name);
    // A later archive may have replaced the original.
    for (auto [rival, end] = by_name.equal_range(folded(name.string())); rival != end; ++rival) {
      if (is_patch_of(kept[rival->second].source, original.picture))
        by_source.emplace(resolved(original.picture), rival->second);
    }
    const auto [found, is_new] = by_source.emplace(resolved(original.picture), kept.size());
    if (is_new) {
      kept.push_back({original.picture, name, edit.settings, std::nullopt,
                      intact_archive_at(original.picture)});
    }
    apply_edit(edit.source, original.part, kept[found->second]);
  }
  return kept;
}

bool hold_edited_bakes(std::span<Job> jobs, const fs::path& folder) {
  const auto broken = std::ranges::find_if(jobs, [](const Job& job) {
    try {
      if (is_ring_file(job.source)) ring_file_original(job.source);
      return false;
    } catch (const Error&) {
      return true;
    }
  });
  if (broken == jobs.end()) return false;

  const std::optional<Archive> open = intact_archive_at(folder);
  const auto holds_edit = [](const fs::path& bake) {
    return bake_record_of(bake).value_or(BakeRecord()).is_edited;
  };
  for (Job& job : jobs) {
    if (job.clash.empty() && !is_ring_file(job.source) &&
        std::ranges::any_of(output_paths(job, folder), holds_edit)) {
      job.clash = fmt::format("its old bake stays, since that holds an edit, which may be {}",
                              broken->source.string());
    }
  }
  return true;
}

}  // namespace sunbake::pipeline
