// The interactive window.
#pragma once

#include "cli/view/options.hpp"

namespace sunbake::view {

/// Returns when the user quits. A fault in the first frame is thrown; later ones are shown, and
/// clear when the file at fault is mended.
void run_viewer(const Options& options);

}  // namespace sunbake::view
