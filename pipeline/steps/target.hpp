// One of the files that a job asks for: its container, pixel format and colour space.
#pragma once

#include <filesystem>
#include <vector>

#include "pipeline/sources/source_file.hpp"
#include "sunbake/pixels.hpp"

namespace sunbake::pipeline {

struct Target {
  std::filesystem::path file;
  Container container;
  PixelFormat pixel;
  ColourSpace colour_space;
  bool mips;
  WriteOptions options;
};

/// Throws Error if the source's own format is asked for, and cannot be written.
std::vector<Target> targets_of(const Job& job, const SourceFile& source,
                               const std::filesystem::path& folder);

/// Throws Error if the settings name a format that lacks it.
void make_room_for_alpha(Target& target, AlphaMode alpha, const Settings& settings);

}  // namespace sunbake::pipeline
