#include "pipeline/steps/bake_finder.hpp"

#include <algorithm>

#include "pipeline/jobs/outputs.hpp"
#include "pipeline/records/ownership.hpp"
#include "pipeline/sources/names.hpp"
#include "pipeline/sources/places.hpp"
#include "pipeline/steps/plan.hpp"
#include "sunbake/read.hpp"
#include "text/case_fold.hpp"

namespace sunbake::pipeline {

namespace fs = std::filesystem;

namespace {

bool has_other_source(const fs::path& bake, const Job& job) try {
  const std::optional<BakeRecord> record = bake_record_of(bake);
  return record && record->source_hash != read_source(job).hash;
} catch (const Error&) {
  return false;  // It is reported when the job is checked.
}

}  // namespace

BakeFinder::BakeFinder(fs::path baked, std::span<const Job> jobs)
    : baked_(std::move(baked)), archive_(open_archive_at(baked_)) {
  for (const Job& job : jobs)
    in_own_format_.insert(output_path(job, baked_, same_extension(job.stands_for(), job.settings)));
}

std::vector<fs::path> BakeFinder::bakes_of(const Job& job) {
  if (!holds_files(baked_)) return {baked_};
  std::vector<fs::path> bakes = named_as_asked(job);
  for (auto name = job.other_names.begin(); bakes.empty() && name != job.other_names.end(); ++name)
    bakes = named_as_asked({job.stands_for(), *name, job.settings});
  const auto own = std::ranges::find(bakes, output_paths(job, baked_).front());
  if (own != bakes.end()) std::rotate(bakes.begin(), own, own + 1);
  if (!job.settings.suffix.empty()) return bakes;

  const fs::path folder = (baked_ / job.name).parent_path();
  const std::string stem = job.name.filename().string();
  const std::vector<std::string>& names = names_in(folder);
  for (auto name = std::ranges::lower_bound(names, stem);
       name != names.end() && name->starts_with(stem); ++name) {
    const fs::path file = folder / platform::path_of(*name);
    if (file.stem().string().size() <= stem.size() || !has_picture_extension(file)) continue;
    const std::optional<BakeRecord> record = bake_record_of(file);
    if (!record || file.stem() != stem + record->settings.suffix) continue;
    Job suffixed = job;
    suffixed.settings.suffix = record->settings.suffix;
    if (std::ranges::count(named_as_asked(suffixed), file) > 0) bakes.push_back(file);
  }
  return bakes;
}

Output BakeFinder::missing_bake(const Job& job) const {
  if (archive_ && would_look_the_same(job)) return {baked_ / job.name, OutputState::left_out};
  return {baked_ / job.name,
          OutputState::missing,
          std::nullopt,
          {"no bake of " + job.source.string() + " is there, in any format"}};
}

std::vector<fs::path> BakeFinder::named_as_asked(const Job& job) const {
  // A source that lies in the same folder is no bake of itself.
  const auto is_bake = [&](const fs::path& file) {
    return is_present(file) && resolved(file) != resolved(job.source) &&
           !is_same_place(file, job.source);
  };
  const fs::path same = output_path(job, baked_, same_extension(job.stands_for(), job.settings));
  const bool has_same = is_bake(same);

  std::vector<fs::path> bakes;
  for (const Container format : all_containers()) {
    const fs::path file = output_path(job, baked_, extension_of(format));
    // Beside its own, sun.tga leaves the bake sun.jpg to the source sun.jpg.
    const fs::path sibling = fs::path(job.source).replace_extension(file.extension());
    const bool is_anothers = file != same && is_present(sibling) && !is_own(sibling, Kind::bake) &&
                             (has_same || resolved(sibling) == resolved(file));
    const bool is_shared = file != same && in_own_format_.contains(file);
    if (is_bake(file) && !is_anothers && !(is_shared && has_other_source(file, job)))
      bakes.push_back(file);
  }
  const auto is_same = [&](const fs::path& file) {
    return folded(file.string()) == folded(same.string());
  };
  if (has_same && std::ranges::none_of(bakes, is_same)) bakes.push_back(same);
  return bakes;
}

const std::vector<std::string>& BakeFinder::names_in(const fs::path& folder) {
  const std::scoped_lock lock(mutex_);
  const auto [listing, fresh] = listings_.try_emplace(folder);
  std::vector<std::string>& names = listing->second;
  if (!fresh) return names;
  if (archive_) {
    for (const std::string& member : members_below(*archive_, folder)) {
      const fs::path name =
          (*archive_at(baked_) / platform::path_of(member)).lexically_relative(folder);
      if (!name.has_parent_path()) names.push_back(name.string());
    }
  } else {
    std::error_code absent;
    for (const platform::FolderEntry& entry : platform::entries_of(folder, absent))
      names.push_back(entry.name.string());
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace sunbake::pipeline
