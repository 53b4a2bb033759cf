#include "pipeline/jobs/clashes.hpp"

#include <fmt/core.h>

#include <map>
#include <optional>
#include <set>

#include "formats/platform/file_status.hpp"
#include "pipeline/sources/names.hpp"
#include "pipeline/sources/places.hpp"
#include "sunbake/archive.hpp"
#include "sunbake/read.hpp"
#include "text/case_fold.hpp"
#include "text/errors.hpp"

namespace sunbake::pipeline {
namespace {

namespace fs = std::filesystem;

using InputsByIdentity = std::map<platform::FileIdentity, fs::path>;

bool starts_as_text(const fs::path& file) {
  constexpr std::size_t sample_size = 4096;
  return start_of(file, sample_size).find('\0') == std::string::npos;
}

// Pictures are read by their content, so one may have any name. The last run's report is not
// offered to the readers, which would load OpenImageIO on every run.
bool holds_picture(const fs::path& file) {
  if (starts_as_text(file)) return false;
  try {
    read_texture(file);
    return true;
  } catch (const Error&) {
    return false;
  }
}

// What the file is, if `content` must not take its place.
std::optional<std::string_view> other_kind(const fs::path& file, Content content) {
  if (is_manifest(file)) return "a manifest";
  if (content != Content::ring_file && is_ring_file(file)) return "a ring file";
  if (has_archive_extension(file)) {
    return content == Content::archive ? std::nullopt : std::optional("an archive");
  }
  if (content != Content::picture && (has_picture_extension(file) || holds_picture(file))) {
    return "a picture";
  }
  return std::nullopt;
}

std::optional<Error> overwriting(const Claim& claim, const fs::path& target,
                                 const InputsByIdentity& inputs) {
  const auto status = platform::file_status(target);
  if (!status) return std::nullopt;
  if (const auto input = inputs.find(status->identity); input != inputs.end()) {
    const bool is_bake = claim.content == Content::picture;
    return file_error(input->second,
                      fmt::format("this input would be overwritten by {}; write somewhere else{}",
                                  claim.file.string(), is_bake ? ", or give --suffix" : ""));
  }
  const auto kind = other_kind(target, claim.content);
  if (!kind) return std::nullopt;
  return file_error(claim.file,
                    fmt::format("this is {}, and would be overwritten for {}; give that a file "
                                "of its own",
                                *kind, claim.owner.string()));
}

std::string_view way_out(const Claim& first, const Claim& second) {
  if (first.content != Content::picture || second.content != Content::picture) {
    return "rename one of them";
  }
  if (folded(first.owner.extension().string()) == folded(second.owner.extension().string())) {
    return "rename one of them, or --exclude it";
  }
  return "rename one of them, --exclude it, or keep their extensions with --format same";
}

}  // namespace

void refuse_clashes(std::span<const Claim> claims, std::span<const fs::path> inputs) {
  InputsByIdentity read;
  for (const fs::path& input : inputs) {
    if (const auto status = platform::file_status(input)) read.emplace(status->identity, input);
  }
  std::vector<std::string> clashes;
  std::map<std::string, const Claim*> claimed;
  std::set<std::pair<fs::path, fs::path>> rivals;  // Told of once, however many files they share.
  for (const Claim& claim : claims) {
    // Resolved first, as "new/../sun.tga" leads nowhere until that folder is made.
    const fs::path target = resolved(claim.file);
    if (const auto error = overwriting(claim, target, read)) clashes.emplace_back(error->what());
    const auto [found, fresh] = claimed.emplace(folded(target.string()), &claim);
    const Claim& first = *found->second;
    if (fresh || !rivals.emplace(first.owner, claim.owner).second) continue;
    clashes.push_back(fmt::format("{}: would be written for both {} and {}; {}",
                                  claim.file.string(), first.owner.string(), claim.owner.string(),
                                  way_out(first, claim)));
  }
  if (!clashes.empty()) throw Clashes(std::move(clashes));
}

}  // namespace sunbake::pipeline
