#include "pipeline/api/options.hpp"

namespace sunbake::pipeline {

std::span<const Preset> all_presets() {
  static const std::vector<Preset> presets{
      {"quake3",
       {{"format", "same"},
        {"scale", "auto"},
        {"max-size", "1024"},
        {"pow2"},
        {"include", "gfx/damage,gfx/effects,gfx/fx,gfx/misc,models/weaphits,sprites,textures/oafx"},
        {"exclude", "gfx/fx/detail"}}},
      {"d3d9", {{"format", "same"}, {"scale", "auto"}, {"max-size", "2048"}, {"pow2"}}},
      {"threejs",
       {{"format", "ktx2"},
        {"zstd"},
        {"colorspace", "srgb"},
        {"scale", "auto"},
        {"max-size", "2048"},
        {"flip"}}},
      {"godot", {{"format", "dds"}, {"scale", "auto"}, {"max-size", "2048"}, {"pow2"}}},
      {"unity", {{"format", "dds"}, {"scale", "auto"}, {"max-size", "2048"}, {"pow2"}, {"flip"}}},
      {"unreal", {{"format", "dds"}, {"scale", "auto"}, {"max-size", "2048"}, {"pow2"}}},
      {"dolphin",
       {{"format", "png"},
        {"png-mips"},
        {"mip-suffix", "_mip"},
        {"alpha", "separate"},
        {"scale", "auto"},
        {"max-size", "2048"},
        {"exclude", "*_mip[0-9]*"}}},
      {"pcsx2",
       {{"format", "png"},
        {"png-mips"},
        {"mip-suffix", "-mip"},
        {"alpha", "separate"},
        {"scale", "auto"},
        {"max-size", "2048"},
        {"exclude", "*-mip[0-9]*"}}},
  };
  return presets;
}

}  // namespace sunbake::pipeline
