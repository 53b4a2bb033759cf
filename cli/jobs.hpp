// From the inputs that a user names to the textures to bake and the files that each becomes.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "cli/settings.hpp"

namespace sunbake::cli {

/// One source and how to bake it.
struct Job {
  std::filesystem::path source;
  std::filesystem::path name;  ///< Of its outputs: below the output folder, with no extension.
  Settings settings;
};

/// The absolute path with its links followed, whether or not the file exists.
std::filesystem::path resolved(const std::filesystem::path& file);

/// Whether the name ends in .rings.toml, in either case.
bool is_ring_file(const std::filesystem::path& file);

/// The file's name without its folder and its extension, or without .rings.toml.
std::filesystem::path texture_name(const std::filesystem::path& source);

/// texture_name(), behind the folders that lie between `folder` and the source.
std::filesystem::path mirrored_name(const std::filesystem::path& source,
                                    const std::filesystem::path& folder);

/// `files` without the pictures that ring files among them refer to, which are not sources.
std::vector<std::filesystem::path> without_ring_layers(std::vector<std::filesystem::path> files);

struct Inputs {
  std::vector<Job> jobs;
  std::vector<std::string> errors;  ///< "FOLDER: cause", for each that gave no source.
};

/// A job for each file, in the order given, and for each picture or ring file below each folder,
/// sorted. Hidden names, and `output_folder` when it lies below an input, are passed over.
Inputs gather_inputs(std::span<const std::filesystem::path> inputs, const Settings& settings,
                     const std::filesystem::path& output_folder = {});

/// FOLDER/NAME.EXT.
std::filesystem::path output_path(const std::filesystem::path& folder,
                                  const std::filesystem::path& name, Container container);

/// For NAME.png and a level above 0, NAME.mipLEVEL.png.
std::filesystem::path mip_path(const std::filesystem::path& png, int level);

/// output_path() and, for a PNG with its mips, the mip_path() of every level there can be.
std::vector<std::filesystem::path> possible_files(const Job& job,
                                                  const std::filesystem::path& folder,
                                                  Container container);

}  // namespace sunbake::cli
