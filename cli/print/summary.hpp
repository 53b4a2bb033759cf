// The lines that end a run.
#pragma once

#include <string>

#include "sunbake/pipeline.hpp"

namespace sunbake::cli {

/// How the sources were redrawn, the room that they take, and what became of the files. Empty if
/// there is nothing to count.
std::string summary_of(const pipeline::Results& results);

/// "; 3 with warnings; 1 failed; 1 error", of those that there are.
std::string troubles_of(const pipeline::Results& results);

std::string summary_of(const pipeline::ScanResults& results, const std::filesystem::path& manifest);

}  // namespace sunbake::cli
