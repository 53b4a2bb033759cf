#include "pipeline/jobs/edits.hpp"

#include <fmt/core.h>

#include <map>
#include <utility>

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
  for (std::size_t i = 0; i < kept.size() && !edits.empty(); ++i)
    by_source.emplace(resolved(kept[i].source), i);
  for (const auto& [edit, original] : edits) {
    const auto [found, is_new] = by_source.emplace(resolved(original.picture), kept.size());
    if (is_new) {
      kept.push_back({original.picture, name_in_place_of(original, edit.name), edit.settings,
                      std::nullopt, intact_archive_at(original.picture)});
    }
    apply_edit(edit.source, original.part, kept[found->second]);
  }
  return kept;
}

}  // namespace sunbake::pipeline
