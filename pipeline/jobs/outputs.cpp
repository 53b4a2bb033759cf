#include "pipeline/jobs/outputs.hpp"

#include <fmt/core.h>

#include "pipeline/sources/names.hpp"

namespace sunbake::pipeline {

namespace fs = std::filesystem;

fs::path same_extension(const fs::path& source) {
  const bool only_read = is_ring_file(source) || (has_picture_extension(source) &&
                                                  !container_named(source.extension().string()));
  return only_read ? ".png" : source.extension();
}

fs::path extension_of(Container container) {
  return fmt::format(".{}", container_name(container));
}

fs::path output_path(const Job& job, const fs::path& folder, const fs::path& extension) {
  return folder / (job.name.string() + job.settings.suffix + extension.string());
}

fs::path output_path(const Job& job, const fs::path& folder, Container container) {
  return output_path(
      job, folder, job.settings.same_format ? same_extension(job.source) : extension_of(container));
}

bool is_png(const fs::path& file) {
  return container_named(file.extension().string()) == Container::png;
}

fs::path mip_path(const fs::path& png, int level, const Settings& settings) {
  if (level == 0) return png;
  return png.parent_path() / fmt::format("{}{}{}{}", png.stem().string(), settings.mip_suffix,
                                         level, png.extension().string());
}

std::vector<fs::path> possible_files(const Job& job, const fs::path& folder, Container container) {
  const fs::path first = output_path(job, folder, container);
  const bool split = job.settings.png_mips && is_png(first);
  std::vector<fs::path> files(split ? full_level_count({max_output_side, max_output_side}) : 1);
  int level = 0;
  for (fs::path& file : files) file = mip_path(first, level++, job.settings);
  return files;
}

std::vector<Claim> claims_of(std::span<const Job> jobs, const fs::path& folder) {
  std::vector<Claim> claims;
  for (const Job& job : jobs) {
    for (const Container format : job.settings.formats) {
      for (const fs::path& file : possible_files(job, folder, format)) {
        claims.push_back({file, job.source, Content::picture});
      }
    }
  }
  return claims;
}

}  // namespace sunbake::pipeline
