#include "cli/load.hpp"

#include <fmt/core.h>

#include <utility>

#include "cli/artist/ring_file.hpp"
#include "cli/console.hpp"
#include "cli/jobs.hpp"
#include "cli/manifest.hpp"
#include "sunbake/read.hpp"

namespace sunbake::cli {
namespace {

namespace fs = std::filesystem;

LoadedSource load_ring_file(const fs::path& file, int scale, bool keep_hdr) {
  Model model = read_ring_file(file);
  output_size(model.size, scale);
  const bool clipped = !keep_hdr && model.ceiling > 1;
  if (clipped) model.ceiling = 1;
  Source source = as_source(model, scale);
  source.clipped_high = clipped;
  return {std::move(source), std::move(model)};
}

// An unchanged copy is how skies and other textures that fill their frame are baked.
bool is_copy(const Settings& settings) {
  return settings.analysis.method == Method::filter && settings.analysis.scale == 1;
}

// Of 255. Anything fainter is all but lost in rounding.
constexpr float faintest_border = 0.1F;

float stored_border(const Source& source) {
  const bool linear = source.colour_space == ColourSpace::srgb;
  return 255 * (linear ? linear_to_srgb(source.border_light) : source.border_light);
}

}  // namespace

LoadedSource load_source(const fs::path& file, const Settings& settings, bool keep_hdr) {
  if (is_ring_file(file)) return load_ring_file(file, settings.analysis.scale, keep_hdr);
  if (is_manifest(file)) {
    throw file_error(file,
                     "a manifest is for sunbake build, and a ring file's name ends in .rings.toml");
  }

  Picture picture = read_picture(file);
  output_size(picture.image.size(), settings.analysis.scale);  // Refuses before the work begins.
  return {prepare(std::move(picture),
                  {.alpha = settings.alpha,
                   .colour_space = settings.colour_space.value_or(ColourSpace::stored),
                   .fade_border = settings.fade_border,
                   .keep_hdr = keep_hdr})};
}

std::vector<fs::path> layers_of(const fs::path& source) {
  if (!is_ring_file(source)) return {};
  try {
    return ring_file_pictures(source);
  } catch (const Error&) {
    return {};  // The same error is reported when the file is baked.
  }
}

std::vector<Warning> warnings_about(const fs::path& file, const Source& source,
                                    const Settings& settings) {
  std::vector<Warning> warnings;
  if (source.dropped_alpha && !settings.alpha) {
    warnings.push_back({"dropped-alpha",
                        "alpha is dropped, as it is empty or the file calls it undefined; "
                        "--alpha straight keeps it"});
  }
  if (source.clipped_high) {
    warnings.push_back(
        {"clipped-high",
         "values above white are clipped; --pixel rgba16f or --format exr keeps them"});
  }
  if (source.clipped_low) warnings.push_back({"clipped-low", "negative values are raised to 0"});
  if (source.faded_light > 0) {
    warnings.push_back({"faded-border", fmt::format("fading the border removed {} of the light",
                                                    percent(source.faded_light))});
  } else if (const float border = stored_border(source);
             border >= faintest_border && !is_copy(settings)) {
    const char* cure = is_ring_file(file) ? "border = \"black\"" : "--fade-border";
    warnings.push_back(
        {"lit-border", fmt::format("the border is lit (up to {:.3g} of 255), which can show as a "
                                   "faint square; {} makes it black",
                                   border, cure)});
  }
  return warnings;
}

}  // namespace sunbake::cli
