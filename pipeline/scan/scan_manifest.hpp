// The manifest that a scan writes: one entry for each folder that holds effects.
#pragma once

#include <span>
#include <string>

#include "pipeline/scan/load_order.hpp"
#include "sunbake/pipeline.hpp"

namespace sunbake::pipeline {

struct Effect {
  GameFile file;
  Size size;
  Size grid{1, 1};  ///< Its columns and rows, if it is a regular sheet.
  int frames = 1;
};

/// `effects` are in the order of GameFiles::pictures. Counts the grids and the animations in
/// `results`.
std::string manifest_of_scan(std::span<const Effect> effects, const std::filesystem::path& folder,
                             const Settings& settings, ScanResults& results);

}  // namespace sunbake::pipeline
