#include "pipeline/sources/load.hpp"

#include <algorithm>
#include <utility>

#include "pipeline/rings/ring_file.hpp"
#include "pipeline/sizes/fitting.hpp"
#include "pipeline/sizes/resize.hpp"
#include "pipeline/sources/colour_key.hpp"
#include "pipeline/sources/flip.hpp"
#include "pipeline/sources/names.hpp"
#include "pipeline/sources/warnings.hpp"
#include "sunbake/read.hpp"
#include "text/errors.hpp"
#include "text/figures.hpp"

namespace sunbake::pipeline {
namespace {

namespace fs = std::filesystem;

LoadedSource load_ring_file(const fs::path& file, const Settings& settings, bool keep_hdr) {
  Model model = read_ring_file(file);
  if (const Size size = fitting_size(model.size, settings); size != model.size) {
    throw file_error(file, "--max-size or --pow2 allows no multiple of its size, " +
                               size_text(model.size) + ", and a ring file is not resized");
  }
  if (settings.flip) flip(model);
  output_size(model.size, settings.analysis.scale);
  RawSource raw{.is_ring_file = true};
  const auto limit = [&](Model& part) {
    raw.brightest_colour = std::max(raw.brightest_colour, part.ceiling);
    if (!keep_hdr) part.ceiling = 1;
  };
  limit(model);
  for (Cell& cell : model.cells) limit(cell.model);

  LoadedSource loaded{.source = as_source(model, settings.analysis.scale)};
  loaded.source.clipped_high = !keep_hdr && raw.brightest_colour > 1;
  loaded.model = std::move(model);
  loaded.stored_size = loaded.model->size;
  loaded.warnings = warnings_about(raw, loaded.source, settings);
  return loaded;
}

RawSource raw_source_of(const Picture& picture, const Storage& storage, const Job& job) {
  Rgba highest;
  for (const Rgba& texel : picture.image.values()) {
    for (int c = 0; c < 4; ++c) highest[c] = std::max(highest[c], texel[c]);
  }
  return {.brightest_colour = std::max({highest[0], highest[1], highest[2]}),
          .highest_alpha = highest[alpha_channel],
          .looks_keyed = !job.settings.colour_key && looks_keyed(picture),
          .has_unread_frames = storage.has_unread_frames || (storage.frames > 1 && !job.frame)};
}

LoadedSource load_picture(const Job& job, bool keep_hdr, const TextureInfo& baked) {
  const Settings& settings = job.settings;
  auto [picture, storage] = read_stored_picture(job.source, job.frame.value_or(0));
  const Size stored_size = picture.image.size();
  const Size size = fitting_size(stored_size, settings);
  output_size(size, settings.analysis.scale);  // Refuses before the work begins.
  const RawSource raw = raw_source_of(picture, storage, job);

  SourceOptions options{.alpha = settings.alpha,
                        .colour_space = settings.colour_space.value_or(ColourSpace::stored),
                        .fade_border = settings.fade_border,
                        .keep_hdr = keep_hdr,
                        .wrap_x = settings.wrap_x,
                        .wrap_y = settings.wrap_y,
                        .grid = settings.grid};
  if (!settings.grid && baked.source_size == size) options.cells = baked.cells;
  const bool keyed = settings.colour_key && apply_colour_key(*settings.colour_key, picture);
  // As a picture of its own, the colour would darken toward what the key hides.
  if (keyed && options.alpha == AlphaMode::separate) options.alpha = AlphaMode::straight;
  if (settings.flip) flip(picture.image);

  LoadedSource loaded{.source = prepare(std::move(picture), options),
                      .stored_size = stored_size,
                      .storage = storage};
  loaded.warnings = warnings_about(raw, loaded.source, settings);
  if (size == stored_size) return loaded;

  const Source original = std::move(loaded.source);
  loaded.source = prepare(resized_picture(original, size), {.alpha = original.alpha,
                                                            .colour_space = original.colour_space,
                                                            .keep_hdr = keep_hdr,
                                                            .wrap_x = original.wrap.x,
                                                            .wrap_y = original.wrap.y,
                                                            .grid = settings.grid});
  loaded.source.faded_light = original.faded_light;
  loaded.warnings.push_back(resized_warning(stored_size, size));
  return loaded;
}

}  // namespace

LoadedSource load_source(const Job& job, bool keep_hdr, const TextureInfo& baked) {
  if (is_manifest(job.source)) {
    throw file_error(job.source,
                     "a manifest is for sunbake build, and a ring file's name ends in .rings.toml");
  }
  return is_ring_file(job.source) ? load_ring_file(job.source, job.settings, keep_hdr)
                                  : load_picture(job, keep_hdr, baked);
}

std::vector<fs::path> layers_of(const fs::path& source) {
  if (!is_ring_file(source)) return {};
  try {
    return ring_file_pictures(source);
  } catch (const Error&) {
    return {};  // The same error is reported when the file is baked.
  }
}

}  // namespace sunbake::pipeline
