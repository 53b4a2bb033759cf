// Comparing text without regard to case.
#pragma once

#include <string>
#include <string_view>

namespace sunbake {

/// With A to Z made small.
std::string lower_case(std::string text);

/// The same for names that differ only in case, in any script, or in how their accents are
/// composed: Windows or macOS takes those for one file.
std::string folded(std::string_view name);

}  // namespace sunbake
