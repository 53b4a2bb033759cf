#include "pipeline/steps/target.hpp"

#include <fmt/core.h>

#include "pipeline/api/options.hpp"
#include "pipeline/jobs/outputs.hpp"
#include "pipeline/sizes/fitting.hpp"

namespace sunbake::pipeline {
namespace {

namespace fs = std::filesystem;

// A game may find a file by its name and then know it by its content, so both are kept, even where
// they disagree.
Container same_container(const Job& job, const Storage& storage) {
  const fs::path extension = same_extension(job.stands_for(), job.settings);
  const Container named = container_named(extension.string()).value_or(Container::png);
  return extension == job.stands_for().extension() ? storage.container.value_or(named) : named;
}

ColourSpace colour_space_for(Container container, const SourceFile& source,
                             const Settings& settings) {
  if (source.model) return source.model->colour_space;
  // An EXR's readers take it for linear light.
  const bool decodes =
      container == Container::exr && source.picture.samples != SampleType::floating;
  return settings.colour_space.value_or(decodes ? ColourSpace::srgb : source.storage.colour_space);
}

PixelFormat automatic_pixel(Container container, ColourSpace colour_space, const SourceFile& source,
                            bool is_same) {
  if (source.brightest_colour > 1) return PixelFormat::rgba16f;
  const bool is_for_gpu = container == Container::ktx2 || container == Container::dds;
  if (source.storage.pixel != PixelFormat::rgba16)
    return is_same ? source.storage.pixel : PixelFormat::rgba8;
  // Sixteen bits would double the video memory, and dither holds their light.
  if (is_for_gpu && !is_same) return PixelFormat::rgba8;
  return is_for_gpu && colour_space == ColourSpace::srgb ? PixelFormat::rgba16f
                                                         : PixelFormat::rgba16;
}

WriteOptions options_for(Container container, const Storage& storage, const Job& job) {
  const Settings& settings = job.settings;
  WriteOptions options = settings.formats.empty() ? storage.options : WriteOptions();
  options.chunks = container == storage.container ? storage.options.chunks : std::vector<Chunk>();
  const bool was_grey =
      storage.options.order == TexelOrder::grey || storage.options.order == TexelOrder::grey_alpha;
  if (was_grey && job.is_edited()) options.order.reset();
  if (was_grey && !options.order) {  // A profile for grey is void in a file of colours.
    std::erase_if(options.chunks,
                  [](const Chunk& chunk) { return chunk.name == "iCCP" || chunk.name == "APP2"; });
  }
  if (settings.zstd || settings.zstd_level) options.zstd_level = write_options(settings).zstd_level;
  const Preset& preset = preset_of(settings);
  options.legacy_header = preset.legacy_dds;
  // A TGA that claims the other order is shown upside down, and so must its bake be.
  if (preset.tga_bottom_up && container == Container::tga)
    options.bottom_up = storage.container == Container::tga ? storage.options.bottom_up : true;
  return options;
}

}  // namespace

std::vector<Target> targets_of(const Job& job, const SourceFile& source, const fs::path& folder) {
  const Settings& settings = job.settings;
  const Storage& storage = source.storage;
  const bool is_same = settings.formats.empty();
  if (is_same && !settings.pixel && !storage.unwritable_pixel.empty()) {
    throw Error(
        fmt::format("its pixel format, {}, is only read; --pixel names another, which the "
                    "game may not take",
                    storage.unwritable_pixel));
  }
  std::vector<Target> targets;
  for (const fs::path& file : output_paths(job, folder)) {
    const Container container =
        is_same ? same_container(job, storage) : settings.formats[targets.size()];
    // The game has loaded its own format, but sunbake writes no PCX of one plane.
    if (container == Container::pcx && preset_of(settings).tga_bottom_up)
      check_loadable(settings, container);
    const ColourSpace colour_space = colour_space_for(container, source, settings);
    PixelFormat pixel =
        settings.pixel.value_or(automatic_pixel(container, colour_space, source, is_same));
    if (job.mark == Mark::original &&
        !has_whole_blocks(fitting_size(source.size, settings), 1, traits_of(pixel).block_side))
      pixel = PixelFormat::rgba8;
    const bool mips = holds_mips(container)
                          ? !is_same || storage.has_mips
                          : container == Container::png && settings.png_mips && is_png(file);
    targets.push_back({file, container, pixel_format_for(container, pixel), colour_space, mips,
                       options_for(container, storage, job)});
    if (targets.back().pixel == PixelFormat::rgba16f)
      check_loadable(settings, PixelFormat::rgba16f);
  }
  return targets;
}

void make_room_for_alpha(Target& target, AlphaMode alpha, const Settings& settings) {
  if (alpha == AlphaMode::opaque) return;
  if (alpha == AlphaMode::premultiplied && preset_of(settings).names_premultiplied)
    target.options.four_cc = target.pixel == PixelFormat::bc2 ? "DXT2" : "DXT4";
  const auto refuse = [](std::string_view lacking, std::string_view other) {
    throw Error(
        fmt::format("it has alpha, which {} cannot hold; {} keeps it, and --alpha ignore drops it",
                    lacking, other));
  };
  if (!holds_alpha(target.container)) refuse(container_name(target.container), "--format png");
  if (traits_of(target.pixel).holds_alpha) return;
  if (settings.pixel) refuse(name_of(target.pixel), "--pixel bc3");
  target.pixel = PixelFormat::bc3;  // The source's own BC1 has no room for a smooth edge.
}

}  // namespace sunbake::pipeline
