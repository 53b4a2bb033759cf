#include "pipeline/sources/source_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "pipeline/api/options.hpp"
#include "pipeline/records/ownership.hpp"
#include "pipeline/rings/ring_file.hpp"
#include "pipeline/sources/names.hpp"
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
  const Shape& shape = model.shape;
  add({shape.centre_x, shape.centre_y, shape.angle, shape.stretch, static_cast<float>(shape.sides),
       shape.rounding, model.ceiling, model.offset.fade});
  add_colour(model.offset.amount);
  if (model.ground) add_colour(*model.ground);
  for (const Stop& stop : model.profile) {
    add({stop.radius});
    add_colour(stop.colour);
  }
  text += hash_of(model.detail);
  for (const Cell& cell : model.cells) text += rect_text(cell.rect()) + hash_of(cell.model);
  return hash_text(text);
}

SourceFile read_model(const fs::path& file) {
  Model model = read_ring_file(file);
  SourceFile source{
      .storage = {.colour_space = model.colour_space}, .size = model.size, .hash = hash_of(model)};
  const auto may_pass_white = [](const Cell& cell) { return cell.model.ceiling > 1; };
  if (model.ceiling > 1 || std::ranges::any_of(model.cells, may_pass_white))
    source.brightest_colour = as_source(model, 1).peak;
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

}  // namespace

SourceFile read_source(const Job& job) {
  if (is_manifest(job.source))
    throw Error("a manifest is for sunbake build, and a ring file's name ends in .rings.toml");
  return is_ring_file(job.source) ? read_model(job.source) : read_frame(job);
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
