#include "pipeline/steps/png_mips.hpp"

#include <fmt/core.h>

#include <utility>

#include "pipeline/jobs/outputs.hpp"
#include "pipeline/records/ownership.hpp"
#include "pipeline/sources/places.hpp"
#include "sunbake/read.hpp"
#include "text/errors.hpp"
#include "text/figures.hpp"

namespace sunbake::pipeline {

namespace fs = std::filesystem;

bool has_mip_files(const fs::path& file, const Settings& settings) {
  return is_png(file) && is_present(mip_path(file, 1, settings));
}

std::vector<fs::path> recorded_mip_files(const fs::path& file) {
  const std::optional<BakeRecord> record = is_png(file) ? bake_record_of(file) : std::nullopt;
  if (!record) return {};
  std::vector<fs::path> mips = possible_files(file, record->settings);
  std::erase_if(mips, [&](const fs::path& mip) {
    const std::optional<BakeRecord> own = mip == file ? std::nullopt : bake_record_of(mip);
    return !own || own->source_hash != record->source_hash;
  });
  return mips;
}

bool read_mip_files(const fs::path& png, const Settings& settings, Texture& texture) {
  TextureInfo& info = texture.info;
  for (; info.levels < full_level_count(info.size); ++info.levels) {
    const fs::path file = mip_path(png, info.levels, settings);
    const Size size = level_size(info.size, info.levels);
    Texture mip = read_texture(file);
    if (mip.info.size != size || mip.info.pixel != info.pixel) {
      if (info.levels == 1) return false;
      throw file_error(file, fmt::format("is not the {} level of {}; bake again with --png-mips",
                                         size_text(size), png.filename().string()));
    }
    texture.levels.push_back(std::move(mip.levels.front()));
  }
  return true;
}

Warning old_mips_warning(const fs::path& png, const Settings& settings) {
  return {"old-mips",
          fmt::format("{} and any later levels are not of this bake, and sunbake cannot tell that "
                      "it wrote them; delete them, or bake with --png-mips --overwrite",
                      mip_path(png, 1, settings).string())};
}

}  // namespace sunbake::pipeline
