// The subcommands bake, check, build and scan: each calls the pipeline, and prints what it returns.
#pragma once

#include <filesystem>

#include "cli/common_flags.hpp"
#include "sunbake/pipeline.hpp"

namespace sunbake::cli {

struct PipelineFlags : CommonFlags {
  std::filesystem::path junit;  ///< Empty for none.
};

struct BakeCommand {
  pipeline::BakeRequest request;
  PipelineFlags flags;
};

struct CheckCommand {
  pipeline::CheckRequest request;
  PipelineFlags flags;
};

struct BuildCommand {
  pipeline::BuildRequest request;
  PipelineFlags flags;
  bool watch = false;
};

struct ScanCommand {
  pipeline::ScanRequest request;
  CommonFlags flags;
};

pipeline::Status run(const ScanCommand& command);
pipeline::Status run(const BakeCommand& command);
pipeline::Status run(const CheckCommand& command);
pipeline::Status run(const BuildCommand& command);

}  // namespace sunbake::cli
