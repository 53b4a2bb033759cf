#include "pipeline/sources/load.hpp"

#include <algorithm>
#include <utility>

#include "pipeline/sizes/resize.hpp"
#include "pipeline/sources/cell_edits.hpp"
#include "pipeline/sources/colour_key.hpp"
#include "pipeline/sources/flip.hpp"
#include "pipeline/sources/warnings.hpp"

namespace sunbake::pipeline {
namespace {

/// The mean of what `whole` has over `clipped`.
Rgba light_lost(const Image& whole, const Image& clipped) {
  std::array<double, 3> lost{};
  for (std::size_t at = 0; at < whole.size().area(); ++at) {
    for (int c = 0; c < alpha_channel; ++c)
      lost[c] += whole.values()[at][c] - clipped.values()[at][c];
  }
  Rgba mean;
  for (int c = 0; c < alpha_channel; ++c) mean[c] = std::max(0.0, lost[c]) / whole.size().area();
  return mean;
}

LoadedSource load_model(SourceFile file, const Settings& settings, const Reading& reading) {
  Model& model = file.model.value();
  const bool resamples = reading.size != file.size;
  if (resamples) model = resized_model(model, reading.size);
  if (settings.flip) flip(model);
  const bool clips = !reading.keep_hdr && file.brightest_colour > 1;
  const Image whole = clips ? as_source(model, reading.scale).light : Image();
  if (!reading.keep_hdr) {
    model.ceiling = 1;
    for (Cell& cell : model.cells) cell.model.ceiling = 1;
  }
  LoadedSource loaded{.source = as_source(model, reading.scale), .stored_size = file.size};
  if (clips) loaded.source.clipped_light = light_lost(whole, loaded.source.light);
  loaded.warnings = warnings_about(file, loaded.source, settings);
  if (resamples) loaded.warnings.push_back(resized_warning(file.size, reading.size));
  loaded.model = std::move(model);
  return loaded;
}

SourceOptions with_cells(SourceOptions options, const std::optional<std::vector<Rect>>& cells) {
  if (!cells) return options;
  options.grid = Size{1, 1};
  options.cells = *cells;
  return options;
}

LoadedSource load_picture(SourceFile file, const Settings& settings, const Reading& reading) {
  Picture& picture = file.picture;
  SourceOptions options{.alpha = settings.alpha,
                        .colour_space = reading.colour_space,
                        .fade_border = settings.fade_border,
                        .keep_hdr = reading.keep_hdr,
                        .wrap_x = settings.wrap_x,
                        .wrap_y = settings.wrap_y,
                        .grid = settings.grid};
  const std::optional<ColourKey> unnamed_key =
      settings.colour_key || !settings.find_colour_key ? std::nullopt : likely_key(picture);
  const bool keyed = settings.colour_key && apply_colour_key(*settings.colour_key, picture);
  // As a picture of its own, the colour would darken toward what the key hides.
  if (keyed && options.alpha == AlphaMode::separate) options.alpha = AlphaMode::straight;
  if (settings.flip) flip(picture.image);

  const bool resamples = reading.size != file.size;
  LoadedSource loaded{.source = prepare(std::move(picture),
                                        resamples ? options : with_cells(options, reading.cells)),
                      .stored_size = file.size};
  loaded.warnings = warnings_about(file, loaded.source, settings);
  if (unnamed_key) loaded.warnings.push_back(colour_key_warning(*unnamed_key));
  for (const EditFile& edit : file.edits)
    apply_cell_edit(edit, settings.flip, resamples ? default_scale : reading.scale, loaded.source);
  if (!resamples) return loaded;

  Source original = std::move(loaded.source);
  options.alpha = original.alpha;
  options.fade_border = false;
  options.wrap_x = original.wrap.x;
  options.wrap_y = original.wrap.y;
  loaded.source =
      prepare(resized_picture(original, reading.size), with_cells(options, reading.cells));
  loaded.source.faded_light = original.faded_light;
  loaded.source.clipped_light = original.clipped_light;
  loaded.warnings.push_back(resized_warning(file.size, reading.size));
  loaded.own_texels = std::move(original.light);
  return loaded;
}

}  // namespace

LoadedSource load_source(SourceFile file, const Settings& settings, const Reading& reading) {
  return (file.model ? load_model : load_picture)(std::move(file), settings, reading);
}

}  // namespace sunbake::pipeline
