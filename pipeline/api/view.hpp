// What the viewer needs of the baker.
#pragma once

#include <filesystem>
#include <span>

#include "sunbake/pipeline/settings.hpp"

namespace sunbake::pipeline {

/// The texture that `bake` would write in the first format, with every level. Of an animation, the
/// first frame. Throws Error, which names the file.
Texture bake_in_memory(const std::filesystem::path& source, const Settings& settings);

/// Of a picture or a ring file. Throws as read_texture() does.
TextureInfo describe_file(const std::filesystem::path& file);

/// Throws ErrorList if screenshots of these names would replace an input or, unless `overwrite`,
/// anything but screenshots. `flag` is the one that asks for them.
void claim_screenshots(std::span<const std::filesystem::path> files, std::string_view flag,
                       std::span<const std::filesystem::path> inputs, bool overwrite);

/// A PNG, whole or not at all.
void write_screenshot(const std::filesystem::path& file, const Grid<Rgba8>& pixels);

}  // namespace sunbake::pipeline
