// What each kind of warning means for any texture that has it. A Warning's own message speaks of
// one texture, with its figures.
#pragma once

#include <span>
#include <string_view>

#include "sunbake/pipeline/results.hpp"

namespace sunbake::pipeline {

struct Cause {
  std::string_view code;
  std::string_view text;
  std::string_view remedy;  ///< Empty if nothing is amiss: it is then a note.
};

/// Those that one texture can have.
std::span<const Cause> all_causes();

/// For a code that is not listed, it views the warning's own words.
Cause cause_of(const Warning& warning);

/// Whether any of its warnings is more than a note.
bool needs_a_look(const Outcome& outcome);

}  // namespace sunbake::pipeline
