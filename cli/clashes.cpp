#include "cli/clashes.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <map>
#include <optional>
#include <utility>

#include "cli/console.hpp"
#include "cli/load.hpp"

namespace sunbake::cli {
namespace {

namespace fs = std::filesystem;

// The same for every name and link of one file, on any file system.
using FileIdentity = std::pair<dev_t, ino_t>;

std::optional<FileIdentity> identity_of(const fs::path& file) {
  struct stat status {};
  if (stat(file.c_str(), &status) != 0) return std::nullopt;
  return FileIdentity{status.st_dev, status.st_ino};
}

void refuse_overwriting(std::span<const Claim> claims, std::span<const fs::path> inputs) {
  std::map<FileIdentity, fs::path> read;
  for (const fs::path& input : inputs) {
    if (const auto identity = identity_of(input)) read.emplace(*identity, input);
  }
  for (const Claim& claim : claims) {
    // Resolved first, as "new/../sun.tga" leads nowhere until that folder is made.
    const auto identity = identity_of(resolved(claim.file));
    if (identity && read.contains(*identity)) {
      throw file_error(read.at(*identity),
                       fmt::format("this input would be overwritten by {}; write somewhere else",
                                   claim.file.string()));
    }
  }
}

void refuse_sharing(std::span<const Claim> claims) {
  std::map<std::string, const Claim*> claimed;
  for (const Claim& claim : claims) {
    const auto [first, fresh] = claimed.emplace(lower_case(resolved(claim.file).string()), &claim);
    if (fresh) continue;
    throw file_error(claim.file,
                     fmt::format("would be written for both {} and {}; rename one of them",
                                 first->second->owner.string(), claim.owner.string()));
  }
}

}  // namespace

std::vector<Claim> claims_of(std::span<const Job> jobs, const fs::path& folder) {
  std::vector<Claim> claims;
  for (const Job& job : jobs) {
    for (const Container format : job.settings.formats) {
      for (const fs::path& file : possible_files(job, folder, format)) {
        claims.push_back({file, job.source});
      }
    }
  }
  return claims;
}

std::vector<fs::path> files_read_by(std::span<const Job> jobs) {
  std::vector<fs::path> files;
  for (const Job& job : jobs) {
    const std::vector<fs::path> layers = layers_of(job.source);
    files.push_back(job.source);
    files.insert(files.end(), layers.begin(), layers.end());
  }
  return files;
}

void refuse_clashes(std::span<const Claim> claims, std::span<const fs::path> inputs) {
  refuse_overwriting(claims, inputs);
  refuse_sharing(claims);
}

}  // namespace sunbake::cli
