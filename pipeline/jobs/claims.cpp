#include "pipeline/jobs/claims.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "pipeline/jobs/destination.hpp"
#include "pipeline/jobs/outputs.hpp"
#include "pipeline/lock/hash.hpp"
#include "pipeline/records/ownership.hpp"
#include "pipeline/sources/names.hpp"
#include "pipeline/sources/places.hpp"
#include "text/case_fold.hpp"
#include "text/errors.hpp"

namespace sunbake::pipeline {
namespace {

namespace fs = std::filesystem;

// As mktemp or a power cut leaves a file.
bool is_blank(const fs::path& file) {
  constexpr std::size_t most = 4096;
  const std::string start = start_of(file, most);
  return start.size() == size_on_disk(file) && start.find_first_not_of('\0') == start.npos;
}

// What the file is, if to replace it would lose something.
std::optional<std::string_view> loss_of(const fs::path& place, const Claim& claim) {
  if (claim.may_replace || claim.kind == Kind::lock) return std::nullopt;
  if (archive_around(claim.file)) {
    if (!is_present(claim.file) || is_own(claim.file, claim.kind)) return std::nullopt;
  } else {
    const platform::Kind kind = platform::kind_of(claim.file) == platform::Kind::stream
                                    ? platform::Kind::stream
                                    : platform::kind_of(place);
    if (kind != platform::Kind::stream && platform::is_link(place)) return "this is a link";
    if (kind != platform::Kind::file || is_own(place, claim.kind) || is_blank(place))
      return std::nullopt;
  }
  if (claim.kind == Kind::rings || claim.kind == Kind::detail)
    return "this is not as sunbake exported it";
  if (claim.kind == Kind::manifest) return "this is not as a scan left it";
  return claim.kind != Kind::bake && is_own(place, Kind::bake) ? "this is a bake"
                                                               : "sunbake did not write this";
}

// By folded name. An input that is a link is lost with either of its two places.
std::multimap<std::string, fs::path> places_of(std::span<const fs::path> inputs) {
  std::multimap<std::string, fs::path> places;
  for (const fs::path& input : inputs) {
    if (input.empty()) continue;
    places.emplace(folded(location_of(input).string()), input);
    if (platform::is_link(input)) places.emplace(folded(resolved(input).string()), input);
  }
  return places;
}

}  // namespace

bool is_own_pack(const fs::path& output, const LockFile& lock_file, LockTrust trust) {
  if (!names_archive(output)) return false;
  const auto is_listed = [&](const fs::path& file) {
    if (!is_within(file, output)) return false;
    const std::optional<LockEntry> entry = lock_file.find(file);
    return trust == LockTrust::always || (entry && entry->content == hash_files({&file, 1}));
  };
  return is_own(output, Kind::pack) ||
         std::ranges::any_of(lock_file.outputs(LockFile::Whose::anyones), is_listed);
}

std::vector<Claim> claims_of(std::span<const Job> jobs, const fs::path& output,
                             const LockFile& lock_file, LockTrust trust) {
  std::vector<Claim> claims;
  const bool is_ours = is_own_pack(output, lock_file, trust);
  // Another's pack is refused or replaced as a whole.
  const bool spares_members = names_archive(output) && !is_ours;
  if (names_archive(output) && lower_case(output.extension().string()) == ".pak")
    throw file_error(output, "a PAK is only read; write a pk3, or a folder");
  if (names_archive(output)) {
    const auto overwrites = [](const Job& job) { return job.settings.overwrite; };
    claims.push_back(
        {output, "--output", Kind::pack, is_ours || std::ranges::all_of(jobs, overwrites)});
  }
  for (const Job& job : jobs) {
    if (!job.clash.empty() || spares_members) continue;
    for (const fs::path& first : output_paths(job, output)) {
      const std::vector<fs::path> files = possible_files(first, job.settings);
      const std::optional<LockEntry> entry = lock_file.find(first);
      const auto is_listed = [&](const fs::path& file) {
        if (!entry || !is_present(file)) return false;
        return (trust == LockTrust::always && file == first) || is_own(file, Kind::bake) ||
               entry->content == hash_files(files);
      };
      for (const fs::path& file : files)
        claims.push_back({file, job.source, Kind::bake, job.settings.overwrite || is_listed(file)});
    }
  }
  return claims;
}

void refuse_losses(std::span<const Claim> claims, std::span<const fs::path> inputs) {
  const std::multimap<std::string, fs::path> read = places_of(inputs);
  std::map<std::string, const Claim*> claimed;
  std::vector<std::string> refusals;
  std::size_t foreign = 0;
  for (const Claim& claim : claims) {
    const fs::path place = location_of(claim.file);
    const std::string key = folded(place.string());
    const auto [namesakes, end] = read.equal_range(key);
    const auto input = std::find_if(namesakes, end, [&](const auto& namesake) {
      return is_same_place(namesake.second, place);
    });
    const auto [first, fresh] = claimed.emplace(key, &claim);
    if (input != end) {
      refusals.push_back(
          fmt::format("{}: this input would be overwritten by {}; write somewhere else{}",
                      input->second.string(), claim.file.string(),
                      claim.kind == Kind::bake ? ", or give --suffix" : ""));
    } else if (!fresh) {
      refusals.push_back(fmt::format("{}: would be written for both {} and {}; rename one of them",
                                     claim.file.string(), first->second->owner.string(),
                                     claim.owner.string()));
    } else if (const auto loss = loss_of(place, claim)) {
      refusals.push_back(fmt::format("{}: {}, and it would be overwritten for {}",
                                     claim.file.string(), *loss, claim.owner.string()));
      ++foreign;
    }
  }
  if (foreign > 0) {
    refusals.push_back(fmt::format(
        "nothing was written; write somewhere else, or give --overwrite to replace {}. Files from "
        "sunbake 1.0 or 1.1 may need that once",
        foreign == 1 ? "that file" : fmt::format("those {} files", foreign)));
  }
  if (!refusals.empty()) throw ErrorList(std::move(refusals));
}

}  // namespace sunbake::pipeline
