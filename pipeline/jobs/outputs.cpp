#include "pipeline/jobs/outputs.hpp"

#include <fmt/core.h>

#include "pipeline/api/options.hpp"
#include "pipeline/sources/names.hpp"
#include "sunbake/read.hpp"
#include "text/case_fold.hpp"

namespace sunbake::pipeline {

namespace fs = std::filesystem;

fs::path same_extension(const fs::path& source, const Settings& settings) {
  const std::string extension = lower_case(source.extension().string());
  if (extension == ".hdr" || extension == ".pfm") return ".exr";  // They hold floats.
  const bool only_read =
      is_ring_file(source) || (has_picture_extension(source) && !container_named(extension));
  if (preset_of(settings).prefers_tga && (only_read || extension == ".pcx")) return ".tga";
  return only_read ? ".png" : source.extension();
}

fs::path extension_of(Container container) {
  return fmt::format(".{}", container_name(container));
}

fs::path output_path(const Job& job, const fs::path& folder, const fs::path& extension) {
  return folder / (job.name.string() + job.settings.suffix + extension.string());
}

std::vector<fs::path> output_paths(const Job& job, const fs::path& folder) {
  if (job.settings.formats.empty())
    return {output_path(job, folder, same_extension(job.stands_for(), job.settings))};
  std::vector<fs::path> files;
  for (const Container format : job.settings.formats)
    files.push_back(output_path(job, folder, extension_of(format)));
  return files;
}

bool is_png(const fs::path& file) {
  return container_named(file.extension().string()) == Container::png;
}

fs::path mip_path(const fs::path& png, int level, const Settings& settings) {
  if (level == 0) return png;
  return png.parent_path() / fmt::format("{}{}{}{}", png.stem().string(), settings.mip_suffix,
                                         level, png.extension().string());
}

std::vector<fs::path> possible_files(const fs::path& output, const Settings& settings) {
  const bool split = settings.png_mips && is_png(output);
  std::vector<fs::path> files(split ? full_level_count({max_output_side, max_output_side}) : 1);
  int level = 0;
  for (fs::path& file : files) file = mip_path(output, level++, settings);
  return files;
}

}  // namespace sunbake::pipeline
