// A PNG's levels, which are files of their own beside it.
#pragma once

#include <filesystem>
#include <vector>

#include "sunbake/pipeline/results.hpp"
#include "sunbake/pipeline/settings.hpp"
#include "sunbake/texture.hpp"

namespace sunbake::pipeline {

/// Whether the file is NAME.png, with a NAME.mip1.png beside it.
bool has_mip_files(const std::filesystem::path& file, const Settings& settings);

/// The files of the mips that were baked with this one, as far as they are still sunbake's own.
std::vector<std::filesystem::path> recorded_mip_files(const std::filesystem::path& file);

/// Adds the files' levels to the PNG's `texture`, unless the first does not fit it: they are then
/// another bake's, and the result is false. Once the first fits, throws Error unless the rest do.
[[nodiscard]] bool read_mip_files(const std::filesystem::path& png, const Settings& settings,
                                  Texture& texture);

Warning old_mips_warning(const std::filesystem::path& png, const Settings& settings);

}  // namespace sunbake::pipeline
