#include "pipeline/sources/names.hpp"

#include <algorithm>

#include "sunbake/archive.hpp"
#include "text/case_fold.hpp"

namespace sunbake::pipeline {

namespace fs = std::filesystem;

std::string slashed(const fs::path& path) {
  std::string text = path.string();
  std::ranges::replace(text, static_cast<char>(fs::path::preferred_separator), '/');
  return text;
}

fs::path location_of(const fs::path& file) {
  // Twice, since links after a "new/.." are seen only once that is gone.
  return resolved(resolved(file.parent_path() / ".")) / file.filename();
}

bool is_folder(const fs::path& path) {
  return platform::kind_of(path) == platform::Kind::folder;
}

bool is_within(const fs::path& path, const fs::path& folder) {
  const fs::path relative = path.lexically_normal().lexically_relative(folder.lexically_normal());
  return !relative.empty() && *relative.begin() != "..";
}

bool is_ring_file(const fs::path& file) {
  return lower_case(file.filename().string()).ends_with(".rings.toml");
}

bool is_manifest(const fs::path& file) {
  return lower_case(file.extension().string()) == ".toml" && !is_ring_file(file);
}

fs::path texture_name(const fs::path& source) {
  return is_ring_file(source) ? source.stem().stem() : source.stem();
}

fs::path mirrored_name(const fs::path& source, const fs::path& folder) {
  const fs::path way = source.lexically_relative(archive_around(source).value_or(folder));
  return way.parent_path().lexically_normal() / texture_name(source);
}

bool is_arbitrary_mip(const fs::path& dump) {
  const std::string stem = lower_case(dump.stem().string());
  return stem.ends_with("_arb") || stem.find("_arb_mip") != std::string::npos;
}

}  // namespace sunbake::pipeline
