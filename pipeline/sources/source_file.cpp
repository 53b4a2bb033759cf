#include "pipeline/sources/source_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "pipeline/api/options.hpp"
#include "pipeline/records/ownership.hpp"
#include "pipeline/rings/ring_file.hpp"
#include "pipeline/sources/cell_edits.hpp"
#include "pipeline/sources/names.hpp"
#include "sunbake/edit.hpp"
#include "text/figures.hpp"

namespace sunbake::pipeline {
namespace {

namespace fs = std::filesystem;

std::string hash_of(const Image& image) {
  const auto bytes = std::as_bytes(image.values());
  return size_text(image.size()) +
         hash_text({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

std::string hash_of(const Model& model) {
  std::string text =
      fmt::format("{} {} {} {} {} {} {}", size_text(model.size), name_of(model.alpha),
                  name_of(model.colour_space), name_of(model.wrap.x), name_of(model.wrap.y),
                  name_of(border_of(model)), model.thin_border);
  const auto add = [&](std::initializer_list<float> numbers) {
    for (const float number : numbers)
      text += fmt::format(" {:x}", std::bit_cast<std::uint32_t>(number));
  };
  const auto add_colour = [&](const Rgba& colour) {
    add({colour[0], colour[1], colour[2], colour[3]});
  };
  const auto add_shape = [&](const Shape& shape) {
    add({shape.centre_x, shape.centre_y, shape.angle, shape.stretch,
         static_cast<float>(shape.sides), shape.rounding});
  };
  const auto add_profile = [&](const Profile& profile) {
    for (const Stop& stop : profile) {
      add({stop.radius});
      add_colour(stop.colour);
    }
  };
  add_shape(model.shape);
  add({model.ceiling, model.offset.fade});
  add_colour(model.offset.amount);
  if (model.ground) add_colour(*model.ground);
  add_profile(model.profile);
  for (const RingLayer& layer : model.layers) {
    add_shape(layer.shape);
    add_profile(layer.profile);
    for (const Ray& ray : layer.rays) add({ray.angle, ray.length, ray.width, ray.strength});
  }
  if (model.grade) std::ranges::for_each(model.grade->rows, add_colour);
  text += hash_of(model.detail);
  for (const Cell& cell : model.cells) text += rect_text(cell.rect()) + hash_of(cell.model);
  return hash_text(text);
}

SourceFile read_model(const fs::path& file) {
  Model model = model_of(read_ring_document(file));
  SourceFile source{
      .storage = {.colour_space = model.colour_space}, .size = model.size, .hash = hash_of(model)};
  if (highest_ceiling(model) > 1) source.brightest_colour = as_source(model, 1).peak;
  source.model = std::move(model);
  return source;
}

SourceFile read_frame(const Job& job) {
  auto [picture, storage] = read_stored_picture(job.source, job.frame.value_or(0));
  if (storage.frames > 1 && !job.frame) {
    throw Error(
        fmt::format("it has {} frames, which are baked only from a file with the right "
                    "extension: gif, png, webp or tif",
                    storage.frames));
  }
  // Floats are linear light, unless sunbake baked them from stored values.
  if (picture.samples == SampleType::floating && !is_own(job.source, Kind::bake))
    storage.colour_space = ColourSpace::srgb;

  Rgba highest;
  for (const Rgba& texel : picture.image.values()) {
    for (int c = 0; c < 4; ++c) highest[c] = std::max(highest[c], texel[c]);
  }
  SourceFile source{
      .storage = storage,
      .size = picture.image.size(),
      .hash = hash_text(fmt::format("{} {} {}", hash_of(picture.image),
                                    name_of(detect_alpha(picture)), name_of(storage.colour_space))),
      .brightest_colour = std::max({highest[0], highest[1], highest[2]}),
      .highest_alpha = highest[alpha_channel]};
  source.picture = std::move(picture);
  return source;
}

void read_cell_edits(const Job& job, SourceFile& sheet) {
  if (sheet.model) throw Error("an edit replaces a cell of a picture, and this is a ring file");
  const std::vector<Rect> cells = places_of_edits(job, sheet.picture);
  for (const CellEdit& edit : job.cell_edits) {
    EditFile& read = sheet.edits.emplace_back(EditFile{edit.file, cells[sheet.edits.size()]});
    std::string hash;
    if (is_ring_file(edit.file)) {
      hash = hash_of(model_of(read.content.emplace<RingDocument>(read_ring_document(edit.file))));
    } else {
      hash = hash_of(read.content.emplace<Picture>(read_picture(edit.file)).image);
    }
    sheet.hash = hash_text(sheet.hash + rect_text(read.cell) + hash);
  }
}

void take_format_of(const fs::path& original, SourceFile& edit) {
  const ColourSpace own = edit.storage.colour_space;
  try {
    StoredPicture stored = read_stored_picture(original);
    edit.storage = stored.storage;
    edit.replaced = std::move(stored.picture);
  } catch (const Error& error) {
    throw Error(
        fmt::format("it takes its source's format, and that cannot be read: {}", error.what()));
  }
  if (edit.model || own == ColourSpace::srgb) edit.storage.colour_space = own;
}

}  // namespace

SourceFile read_source(const Job& job) {
  if (is_manifest(job.source))
    throw Error("a manifest is for sunbake build, and a ring file's name ends in .rings.toml");
  SourceFile source = is_ring_file(job.source) ? read_model(job.source) : read_frame(job);
  if (!job.cell_edits.empty()) read_cell_edits(job, source);
  if (!job.original.empty() && job.settings.formats.empty()) take_format_of(job.original, source);
  return source;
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
