// The files that a job becomes. `folder` may be an archive.
#pragma once

#include <filesystem>
#include <vector>

#include "pipeline/jobs/job.hpp"

namespace sunbake::pipeline {

/// The extension, with its dot, that `--format same` gives a source: its own, letter for letter,
/// unless that is of a format which is only read.
std::filesystem::path same_extension(const std::filesystem::path& source, const Settings& settings);

std::filesystem::path extension_of(Container container);

/// FOLDER/NAME, the suffix and the extension.
std::filesystem::path output_path(const Job& job, const std::filesystem::path& folder,
                                  const std::filesystem::path& extension);

/// One for each of the job's formats, or for the source's own.
std::vector<std::filesystem::path> output_paths(const Job& job,
                                                const std::filesystem::path& folder);

bool is_png(const std::filesystem::path& file);

/// For NAME.png and a level above 0, NAME.mipLEVEL.png, or as the settings spell it.
std::filesystem::path mip_path(const std::filesystem::path& png, int level,
                               const Settings& settings);

/// The output and, for a PNG with its mips, the mip_path() of every level there can be.
std::vector<std::filesystem::path> possible_files(const std::filesystem::path& output,
                                                  const Settings& settings);

}  // namespace sunbake::pipeline
