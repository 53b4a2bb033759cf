// From the inputs that a user names to the textures to bake.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "pipeline/jobs/job.hpp"
#include "sunbake/pipeline/results.hpp"

namespace sunbake::pipeline {

struct Inputs {
  std::vector<Job> jobs;
  std::vector<std::string> errors;  ///< "FOLDER: cause", for each that gave no source.
  std::vector<Warning> warnings;
};

/// A job for each file, in the order given, and for each picture or ring file that the settings
/// select below each folder or archive, sorted. Hidden names, bakes, and `output_folder` when it
/// lies below an input, are passed over.
Inputs gather_inputs(std::span<const std::filesystem::path> inputs, const Settings& settings,
                     const std::filesystem::path& output_folder = {});

/// Whether the two are members of one name in two archives. As in a game, the later is then used.
bool is_patch_of(const std::filesystem::path& later, const std::filesystem::path& earlier);

/// The jobs, with one for each frame of a picture that has several: NAME-000, NAME-001 and so on.
std::vector<Job> with_frames(std::vector<Job> jobs);

/// Its source, its edits, its guide, and the pictures that ring files refer to.
std::vector<std::filesystem::path> inputs_of(const Job& job);

/// The inputs_of() them all. An archive stands for its members.
std::vector<std::filesystem::path> files_read_by(std::span<const Job> jobs);

}  // namespace sunbake::pipeline
