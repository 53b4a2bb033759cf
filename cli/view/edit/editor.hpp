// `sunbake-view --edit`.
#pragma once

#include "cli/view/options.hpp"

namespace sunbake::view {

/// Opens `options.edited`, or offers the templates. With `options.screenshot`, it only saves one.
void run_editor(const Options& options);

}  // namespace sunbake::view
