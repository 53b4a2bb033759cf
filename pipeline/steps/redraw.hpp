// From a plan to a checked bake. `bake`, `build`, the report and the viewer all go this way.
#pragma once

#include <functional>
#include <memory>
#include <stop_token>
#include <vector>

#include "pipeline/steps/plan.hpp"
#include "pipeline/steps/target_writer.hpp"

namespace sunbake::pipeline {

/// Sees the rows of the first target go by, from several threads. It sees every level, even
/// those that the file will lack.
class RowObserver {
 public:
  virtual ~RowObserver() = default;
  virtual void add(int level, int first_row, const EncodedRows& rows) = 0;
};

struct RedrawOptions {
  Destination* destination = nullptr;  ///< Null: no file is made.
  /// If set, it is called for each draft.
  std::function<std::unique_ptr<RowObserver>(const TextureInfo&)> observe;
  std::stop_token stop;
};

/// A model, drawn into every target and checked. No file is replaced until the writers commit.
struct Draft {
  Analysis analysis;
  Redraw redraw = Redraw::ring_file;
  std::vector<Warning> warnings;
  std::vector<TargetWriter> writers;  ///< One for each target,
  std::vector<CheckResult> checks;    ///< as of these.
  std::unique_ptr<RowObserver> observer;
};

/// Analyses, draws and checks. If a fit fails, it falls back, and gives the draft that fails least.
Draft redraw(Plan& plan, const RedrawOptions& options);

/// Adds the source, and the verdict on each target, to the outcome.
void add_draft(Outcome& outcome, const Plan& plan, const Draft& draft);

}  // namespace sunbake::pipeline
