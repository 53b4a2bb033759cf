// Errors as one line that names a file.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "sunbake/image.hpp"

namespace sunbake {

/// An Error that reads "FILE: cause".
Error file_error(const std::filesystem::path& file, std::string_view cause);

/// Inside a catch block: the exception as one line that starts with `file`, unless that is empty.
std::string describe_exception(const std::filesystem::path& file);

}  // namespace sunbake
