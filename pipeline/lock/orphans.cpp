#include "pipeline/lock/orphans.hpp"

#include <set>

#include "pipeline/jobs/destination.hpp"
#include "pipeline/jobs/outputs.hpp"
#include "pipeline/lock/hash.hpp"
#include "pipeline/records/ownership.hpp"
#include "pipeline/sources/places.hpp"
#include "pipeline/steps/png_mips.hpp"

namespace sunbake::pipeline {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> files_of_bake(const fs::path& file, const LockEntry& entry) {
  if (is_own(file, Kind::bake)) {
    std::vector<fs::path> files = recorded_mip_files(file);
    files.insert(files.begin(), file);
    return files;
  }
  // Only the lock knows a PNG of 1.0 or 1.1, with or without its mips.
  for (const bool png_mips : {false, true}) {
    std::vector<fs::path> files = possible_files(file, {.png_mips = png_mips});
    std::erase_if(files, [](const fs::path& level) { return !is_present(level); });
    if (hash_files(files) == entry.content) return files;
  }
  return {};
}

}  // namespace

std::vector<std::vector<fs::path>> find_orphans(const Manifest& manifest,
                                                const LockFile& lock_file) {
  if (!manifest.knows_outputs) return {};
  std::set<fs::path> named;
  for (const Job& job : manifest.jobs) {
    named.insert(job.source.lexically_normal());
    for (const fs::path& file : output_paths(job, manifest.output))
      named.insert(file.lexically_normal());
  }
  const bool is_pack = names_archive(manifest.output);
  std::vector<std::vector<fs::path>> orphans;
  for (const fs::path& file : lock_file.outputs(LockFile::Whose::this_manifests)) {
    const bool is_here =
        is_within(file, manifest.output) && archive_around(file).has_value() == is_pack;
    if (!is_here || named.contains(file.lexically_normal())) continue;
    const std::optional<LockEntry> entry = lock_file.find(file);
    std::vector<fs::path> files = entry ? files_of_bake(file, *entry) : std::vector<fs::path>();
    if (!files.empty()) orphans.push_back(std::move(files));
  }
  return orphans;
}

}  // namespace sunbake::pipeline
