// Waiting for a manifest or its sources to be saved.
#pragma once

#include <functional>

#include "sunbake/pipeline.hpp"

namespace sunbake::pipeline {

/// Calls `build` now, and again whenever the manifest, a source or the set of files that its
/// patterns match has changed and then kept still for a moment. It returns only if there is no
/// manifest to watch, and has then called nothing.
void watch(const BuildRequest& request, const std::function<void()>& build);

}  // namespace sunbake::pipeline
