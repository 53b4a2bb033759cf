// What a member of an archive may be called.
#pragma once

#include <string>
#include <string_view>

namespace sunbake::formats {

/// With forward slashes, and without empty folders, "." or a slash at its start. Throws Error if
/// the name holds a drive, ".." or a NUL.
std::string checked_member_name(std::string_view stored);

}  // namespace sunbake::formats
