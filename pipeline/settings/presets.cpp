#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "pipeline/api/options.hpp"

namespace sunbake::pipeline {
namespace {

std::vector<Preset> make_presets() {
  using enum Container;
  using enum PixelFormat;
  const auto sized = [](std::vector<Preset::Flag> flags, std::string_view most = "2048") {
    flags.insert(flags.end(), {{"scale", "auto"}, {"max-size", most}});
    return flags;
  };
  const std::vector<Preset::Flag> linear_dds = sized({{"format", "dds"}, {"colorspace", "srgb"}});
  return {
      {.name = "quake3",
       .flags =
           sized({{"format", "same"},
                  {"pow2"},
                  {"include",
                   "gfx/damage,gfx/effects,gfx/fx,gfx/misc,models/weaphits,/sprites,textures/oafx"},
                  {"exclude", "gfx/fx/detail,*.pcx"}},
                 "1024"),
       .containers = {tga, jpg, png, bmp, dds},
       .pixels = {rgba8, bc1, bc2, bc3, bc7},
       .largest_side = 2048,
       .tga_bottom_up = true},
      {.name = "darkplaces",
       .flags = sized(
           {{"format", "same"}, {"include", "/particles,*.spr,*.spr32"}, {"exclude", "/dds"}}),
       .containers = {tga, png, jpg},
       .pixels = {rgba8},
       .prefers_tga = true,
       .sprite_names = Preset::SpriteNames::darkplaces},
      {.name = "xash",
       .flags = sized({{"format", "tga"}, {"include", "*.spr,*.spr32"}}, "1024"),
       .containers = {tga},
       .pixels = {rgba8},
       .prefers_tga = true,
       .sprite_names = Preset::SpriteNames::xash,
       .replaces_only_sprites = true},
      {.name = "d3d9",
       .flags = sized({{"format", "same"}, {"pow2"}}),
       .containers = {dds, tga, png, jpg, bmp},
       .pixels = {rgba8, rgba16, rgba16f, bc1, bc2, bc3},
       .legacy_dds = true,
       .names_premultiplied = true},
      {.name = "threejs",
       .flags = sized({{"format", "ktx2"}, {"zstd"}, {"colorspace", "srgb"}, {"flip"}}),
       .containers = {ktx2, dds, png, jpg, tga, exr},
       .legacy_dds = true},
      {.name = "godot",
       .flags = linear_dds,
       .containers = {dds, ktx2, png, jpg, tga, bmp, exr},
       .legacy_dds = true,
       .mips_need_pow2 = true},
      {.name = "unity",
       .flags = linear_dds,
       .containers = {dds, png, jpg, tga, bmp, exr},
       .legacy_dds = true,
       .flips_all_but_bc7 = true},
      {.name = "unreal",
       .flags = linear_dds,
       .containers = {dds, png, jpg, tga, bmp, exr, pcx},
       .pixels = {rgba8, rgba16, rgba16f},
       .legacy_dds = true},
      {.name = "dolphin",
       .flags = sized({{"format", "png"},
                       {"png-mips"},
                       {"mip-suffix", "_mip"},
                       {"alpha", "separate"},
                       {"exclude", "*[!b]_mip[0-9]*,*[!r]b_mip[0-9]*"}}),
       .containers = {png, dds},
       .pixels = {rgba8, bc1, bc2, bc3, bc7},
       .has_arbitrary_mips = true},
      {.name = "pcsx2",
       .flags = sized({{"format", "dds"}, {"alpha", "separate"}, {"exclude", "*-mip[0-9]*"}}),
       .containers = {dds, png},
       .pixels = {rgba8, bc1, bc2, bc3, bc7}},
  };
}

template <typename Value, typename Name>
void require_among(const Preset& preset, const std::vector<Value>& loaded, Value value, Name name) {
  if (loaded.empty() || std::ranges::count(loaded, value) > 0) return;
  std::vector<std::string_view> names(loaded.size());
  std::ranges::transform(loaded, names.begin(), name);
  throw Error(fmt::format("{} cannot load {} as sunbake writes it; it takes {}", preset.name,
                          name(value), fmt::join(names, ", ")));
}

}  // namespace

std::span<const Preset> all_presets() {
  static const std::vector<Preset> presets = make_presets();
  return presets;
}

const Preset& preset_of(const Settings& settings) {
  static const Preset none;
  const auto found = std::ranges::find(all_presets(), settings.engine, &Preset::name);
  return found != all_presets().end() ? *found : none;
}

void check_loadable(const Settings& settings, Container container) {
  const Preset& preset = preset_of(settings);
  require_among(preset, preset.containers, container, container_name);
}

void check_loadable(const Settings& settings, PixelFormat pixel) {
  const Preset& preset = preset_of(settings);
  require_among(preset, preset.pixels, pixel, [](PixelFormat each) { return name_of(each); });
}

void check_loadable(const Settings& settings) {
  for (const Container container : settings.formats) check_loadable(settings, container);
  if (settings.pixel) check_loadable(settings, *settings.pixel);
  const Preset& preset = preset_of(settings);
  if (settings.max_size > preset.largest_side) {
    throw Error(fmt::format("{} cannot load a texture of over {} texels a side", preset.name,
                            preset.largest_side));
  }
}

}  // namespace sunbake::pipeline
