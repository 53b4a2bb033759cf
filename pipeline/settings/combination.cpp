// Settings that are each valid, but cannot be honoured together.
#include <fmt/format.h>

#include <algorithm>

#include "pipeline/api/options.hpp"
#include "pipeline/settings/values.hpp"
#include "sunbake/pixels.hpp"

namespace sunbake::pipeline {

void check_combination(const Settings& settings) {
  if (const int scale = settings.analysis.scale.factor; scale < 1 || scale > max_scale)
    throw Error(fmt::format("the scale must be from 1 to {}, not {}", max_scale, scale));
  if (!is_part_of_a_name(settings.suffix + settings.mip_suffix)) {
    throw Error("a suffix cannot hold a folder");
  }
  check_loadable(settings);
  if (settings.formats.empty()) return;  // Each source's container takes what it can.
  const Settings preset = settings.engine.empty() ? Settings() : settings_for(settings.engine);
  const auto refuse = [&](std::string_view what) {
    throw Error(
        fmt::format("{}, but the format is {}", what, setting_named("format").get(settings)));
  };
  const auto writes = [&](Container format) {
    return std::ranges::count(settings.formats, format) > 0;
  };
  const auto holds_pixel = [&](Container format) {
    return pixel_format_for(format, *settings.pixel) == settings.pixel;
  };
  if (settings.pixel && std::ranges::none_of(settings.formats, holds_pixel)) {
    refuse(fmt::format("pixel {} needs ktx2 or dds", name_of(*settings.pixel)));
  }
  if (write_options(settings).zstd_level > 0 && !preset.zstd && !writes(Container::ktx2)) {
    refuse("zstd needs ktx2");
  }
  if (settings.png_mips && !preset.png_mips && !writes(Container::png))
    refuse("png-mips needs png");
}

}  // namespace sunbake::pipeline
