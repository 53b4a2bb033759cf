// The subcommands bake, check and build, once their arguments have been read.
#pragma once

#include <filesystem>
#include <vector>

#include "cli/flags.hpp"

namespace sunbake::cli {

struct ReportOptions {
  RunOptions run;
  std::filesystem::path junit;  ///< Empty for none.
};

struct BakeCommand : ReportOptions {
  std::vector<std::filesystem::path> inputs;
  std::filesystem::path output;
  Settings settings;
};

struct CheckCommand : ReportOptions {
  std::filesystem::path source;
  std::filesystem::path baked;
  Settings settings;
};

struct BuildCommand : ReportOptions {
  std::filesystem::path manifest = "sunbake.toml";
  std::filesystem::path output;   ///< Empty for the manifest's own.
  std::filesystem::path depfile;  ///< Empty for none.
  bool check = false;
  bool watch = false;
};

Status run(const BakeCommand& command);
Status run(const CheckCommand& command);
Status run(BuildCommand command);

}  // namespace sunbake::cli
