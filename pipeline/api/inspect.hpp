// All that the baker sees in one source: what `sunbake inspect` does, as a call.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "pipeline/api/ring_document.hpp"
#include "sunbake/pipeline.hpp"

namespace sunbake::pipeline {

/// A stretch of a profile, as a person would read it: edges and dark gaps part the rings.
struct Ring {
  enum class Kind {
    flat,         ///< One colour.
    fading,       ///< Brightest at its inner end.
    brightening,  ///< Brightest at its outer end.
    peaked,       ///< Brightest in between.
  };

  Kind kind = Kind::flat;
  float inner = 0;
  float outer = 0;
  float brightest = 0;  ///< A radius.
  Rgba light;           ///< At `brightest`.
};

std::string_view name_of(Ring::Kind kind);

/// The largest radius within the model's frame.
float corner_radius(const Model& model);

struct Findings {
  Source source;
  Analysis analysis;
  bool from_ring_file = false;
  std::vector<Ring> rings;  ///< The lit ones, from the centre outward. A sheet's are its cells'.
  std::vector<Warning> warnings;
};

/// What one of a sheet's cells is made of, as a ring file would tell it.
Findings findings_in(const Findings& sheet, const Cell& cell);

struct InspectRequest {
  std::filesystem::path input;
  Settings settings;
  std::filesystem::path plot;   ///< Unless empty, where to write what `draw_plot` gives.
  std::filesystem::path rings;  ///< Unless empty, where to export the model.
  std::function<std::string(const Findings&)> draw_plot;
  std::optional<int> cell;      ///< Of a sheet, from 0: the only one to export.
  bool is_for_editing = false;  ///< As in an export, a likely colour key then becomes alpha.
};

struct Inspection {
  Findings findings;
  std::vector<std::filesystem::path> written;
};

/// Analyses a picture or a ring file as `bake` would. Throws Error, and has then replaced no file.
Inspection inspect(const InspectRequest& request, const RunOptions& options = {});

/// A ring file as it is written; or a picture as `inspect` would export it, with `findings`.
RingDocument document_of(const std::filesystem::path& source, const Findings& findings,
                         Saved saved);

}  // namespace sunbake::pipeline
