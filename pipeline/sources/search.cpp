#include "pipeline/sources/search.hpp"

#include <algorithm>

#include "pipeline/lock/lock_file.hpp"
#include "pipeline/records/ownership.hpp"
#include "pipeline/sources/names.hpp"
#include "pipeline/sources/places.hpp"
#include "sunbake/read.hpp"
#include "text/case_fold.hpp"

namespace sunbake::pipeline {
namespace {

namespace fs = std::filesystem;

// Textures in the formats of single engines and consoles.
constexpr auto unread_extensions =
    std::to_array<std::string_view>({".astc", ".basis", ".blp", ".crn", ".ktx", ".lbm", ".m32",
                                     ".m8", ".pvr", ".tim", ".tm2", ".tpl", ".vtf", ".wal"});

bool is_hidden(const fs::path& name) {
  return name.string().starts_with('.');
}

// The pictures that ring files refer to are not sources.
std::vector<fs::path> without_ring_layers(std::vector<fs::path> files) {
  std::set<fs::path> layers;
  for (const fs::path& file : files) {
    for (const fs::path& layer : layers_of(file)) layers.insert(resolved(layer));
  }
  std::erase_if(files, [&](const fs::path& file) {
    // An exported one is known by its record too, as its ring file may be broken.
    return (!layers.empty() && layers.contains(resolved(file))) ||
           (file.stem().extension() == ".detail" && is_own(file, Kind::detail));
  });
  return files;
}

}  // namespace

std::vector<fs::path> SourceFinder::find(const fs::path& folder, const fs::path& pattern) {
  std::vector<fs::path> parts(pattern.begin(), pattern.end());
  if (parts.back().empty()) parts.back() = any_folders;
  if (parts.back() == any_folders) parts.emplace_back("*");

  std::set<fs::path> found;
  match(folder, parts, &Listing::sources, found);
  return without_ring_layers({found.begin(), found.end()});
}

std::vector<fs::path> SourceFinder::find_archives(const fs::path& folder, const fs::path& pattern) {
  std::set<fs::path> found;
  match(folder, std::vector<fs::path>(pattern.begin(), pattern.end()), &Listing::archives, found);
  return {found.begin(), found.end()};
}

// `parts` is what remains of the pattern.
void SourceFinder::match(const fs::path& folder, std::span<const fs::path> parts,
                         NameIndex Listing::*kind, std::set<fs::path>& found) {
  const Listing& listing =
      listing_of(folder, parts.front() == any_folders ? Depth::any : Depth::one);
  while (parts.front() == any_folders) parts = parts.subspan(1);

  const std::string name = parts.front().string();
  if (parts.size() == 1) {
    for (fs::path& source : (listing.*kind).matching(name)) found.insert(std::move(source));
    return;
  }
  for (const fs::path& inner : listing.folders.matching(name))
    match(inner, parts.subspan(1), kind, found);
}

const SourceFinder::Listing& SourceFinder::listing_of(const fs::path& folder, Depth depth) {
  const std::pair key(folder, depth);
  if (const auto known = listings_.find(key); known != listings_.end()) return known->second;
  Entries entries{.top = folder};
  if (const std::optional<fs::path> archive = archive_at(folder)) {
    listed_folders_.insert(*archive);
    list_members(open_archives_.emplace_back(*archive), folder, depth, entries);
  } else {
    list(folder, depth, entries);
  }
  Listing listing{NameIndex(std::move(entries.sources)), NameIndex(std::move(entries.folders)),
                  NameIndex(std::move(entries.archives))};
  return listings_.emplace(key, std::move(listing)).first->second;
}

void SourceFinder::list(const fs::path& folder, Depth depth, Entries& entries) {
  const fs::path listed = folder.empty() ? "." : folder;
  listed_folders_.insert(listed);
  std::error_code error;
  std::vector<platform::FolderEntry> found = platform::entries_of(listed, error);
  if (error) throw fs::filesystem_error("cannot list", listed, error);
  std::ranges::sort(found, {}, &platform::FolderEntry::name);  // It decides how a link is reached.
  for (const platform::FolderEntry& entry : found) {
    const fs::path path = folder / entry.name;
    if (!entry.is_folder) {  // A broken link is a source, and fails when it is read.
      add_file(path, entries);
      if (has_archive_extension(path) && !is_skipped(path)) entries.archives.push_back(path);
    } else if (!is_skipped(path)) {
      entries.folders.push_back(path);
      if (depth == Depth::any && enters(path, entries)) list(path, depth, entries);
    }
  }
}

// Whether `**` goes into a folder. No link is taken twice, nor back to a folder on the way to it.
bool SourceFinder::enters(const fs::path& folder, Entries& entries) {
  if (is_hidden(folder.filename()) || is_present(lock_path(folder))) return false;
  if (!platform::is_link(folder)) return true;
  const fs::path target = resolved(folder);
  for (fs::path way = folder; way.has_relative_path();) {
    way = way.parent_path();
    if (is_within(resolved(way / "."), target)) return false;
    if (way == entries.top) break;
  }
  return entries.links.insert(resolved(folder.parent_path() / ".") / folder.filename()).second;
}

void SourceFinder::list_members(const Archive& archive, const fs::path& folder, Depth depth,
                                Entries& entries) {
  const fs::path root = archive_at(folder).value();
  std::set<fs::path> folders;
  for (const std::string& member : members_below(archive, folder)) {
    const fs::path name = (root / platform::path_of(member)).lexically_relative(folder);
    fs::path place = folder;
    bool reached = true;
    for (const fs::path& part : name.parent_path()) {
      folders.insert(place /= part);
      reached = depth == Depth::any && !is_hidden(part);
      if (!reached) break;
    }
    if (reached) add_file(folder / name, entries);
  }
  entries.folders.assign(folders.begin(), folders.end());
}

void SourceFinder::add_file(const fs::path& file, Entries& entries) {
  if (has_picture_extension(file) || is_ring_file(file)) {
    entries.sources.push_back(file);
  } else if (std::ranges::count(unread_extensions, lower_case(file.extension().string())) > 0) {
    unread_pictures_.insert(file);
  }
}

bool SourceFinder::is_skipped(const fs::path& folder) const {
  return std::ranges::any_of(
      skipped_folders_, [&](const fs::path& skipped) { return is_same_place(folder, skipped); });
}

std::vector<fs::path> without_bakes(std::vector<fs::path> files) {
  std::erase_if(files, [](const fs::path& file) { return is_own(file, Kind::bake); });
  return files;
}

std::vector<fs::path> pictures_below(const fs::path& folder) {
  return SourceFinder().find(folder, everything_below);
}

}  // namespace sunbake::pipeline
