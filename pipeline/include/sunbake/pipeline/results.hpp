// What a call of the pipeline found. Codes and states are for programs, and keep their meaning;
// messages are for people, and their wording may change.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "sunbake/check.hpp"

namespace sunbake::pipeline {

/// The programs' exit status. Of several, the largest wins.
enum class Status {
  fine = 0,
  check_failed = 1,
  error = 2,  ///< Bad usage, bad input, a failed write or a cancelled run.
};

/// Something that the user should know, though the work could be done.
struct Warning {
  std::string code;     ///< "lit-border"; docs/reference/results.md lists them.
  std::string message;  ///< It does not name the source.
};

enum class OutputState {
  baked,       ///< Written by this run.
  checked,     ///< Read back and measured.
  up_to_date,  ///< Left as it was.
  stale,
  missing,
  planned,   ///< A dry run would write it.
  left_out,  ///< Of a pack, since it would look no different from the game's own.
};

/// How a source was redrawn.
enum class Redraw {
  rings,             ///< Fitted rings alone.
  rings_and_detail,  ///< Fitted rings, and what they leave.
  enlarged,          ///< No rings fit.
  cells,             ///< A sheet, each cell by itself.
  safe,              ///< The fit failed the check, and was dropped.
  recipe,            ///< Method::rings.
  filter,            ///< Method::filter.
  copy,              ///< Method::filter at scale 1.
  ring_file,         ///< As it is written.
  guided,            ///< With the fine detail of a guide.
};

/// The room that textures take, in bytes.
struct Footprint {
  std::uint64_t disk = 0;   ///< In an archive, as packed.
  std::uint64_t video = 0;  ///< With every mip, since an engine makes those that a file lacks.
};

/// Of the sources that were baked, and of their bakes.
struct Growth {
  Footprint before;
  Footprint after;
};

/// One baked file. A PNG and the files of its mips count as one.
struct Output {
  std::filesystem::path file;
  OutputState state = OutputState::baked;
  std::optional<CheckResult> check;   ///< If it was measured. `drawn_back` is dropped.
  std::vector<std::string> failures;  ///< Why it fails, without its name. Empty if it passes.
  Size size;                          ///< If it was baked, planned or measured.
  int scale = 0;                      ///< If it was baked or planned, as is the next.
  std::uint64_t video_bytes = 0;

  bool passed() const { return failures.empty(); }
};

/// What became of one source.
struct Outcome {
  std::filesystem::path source;
  CheckLimits limits;
  std::optional<Size> source_size;  ///< If the source was decoded.
  double faded_light = 0;           ///< The share, 0 to 1, that Settings::fade_border removed.
  std::vector<Output> outputs;
  std::vector<Warning> warnings;
  std::string error;   ///< "FILE: cause", if it could not be finished.
  double seconds = 0;  ///< From its start to its end, while other sources shared the threads.
  std::optional<Redraw> redraw;  ///< If it was baked.

  Status status() const;
};

struct Results {
  std::vector<Outcome> outcomes;    ///< In the order of the inputs.
  std::vector<std::string> errors;  ///< Those that belong to no one source.
  std::vector<Warning> warnings;    ///< Likewise.
  std::optional<Growth> growth;     ///< If anything was baked or planned. A plan has no disk.

  Status status() const;
  bool passed() const { return status() == Status::fine; }
};

}  // namespace sunbake::pipeline
