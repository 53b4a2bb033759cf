// Reading baked files back and measuring them against their source.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "cli/jobs.hpp"
#include "cli/results.hpp"

namespace sunbake::cli {

/// Those of FOLDER/NAME.EXT that exist, for the extension of every container.
std::vector<std::filesystem::path> find_bakes(const Job& job, const std::filesystem::path& folder);

/// Whether the files NAME.mipLEVEL.png beside NAME.png are read as its levels.
enum class PngMips { ignored, read };

/// Measures each file. One that cannot be read ends up in Outcome::error.
Outcome check_job(const Job& job, std::span<const std::filesystem::path> bakes, PngMips png_mips,
                  Unlikeness unlikeness);

}  // namespace sunbake::cli
