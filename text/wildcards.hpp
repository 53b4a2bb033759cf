// Shell patterns for one name.
#pragma once

#include <string>

namespace sunbake {

/// `*`, `?` and `[a-z]` work as in a POSIX shell, so none matches a leading dot. Case counts, and
/// a backslash is an ordinary character.
bool matches_wildcards(const std::string& pattern, const std::string& name);

}  // namespace sunbake
