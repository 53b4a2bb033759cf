// Errors as one line that names a file.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sunbake/image.hpp"

namespace sunbake {

/// Several errors, so that all can be mended at once. what() is the first.
struct ErrorList : Error {
  explicit ErrorList(std::vector<std::string> all) : Error(all.at(0)), lines(std::move(all)) {}

  std::vector<std::string> lines;
};

/// An Error that reads "FILE: cause".
Error file_error(const std::filesystem::path& file, std::string_view cause);

/// Inside a catch block: the exception as one line that starts with `file`, unless that is empty.
std::string describe_exception(const std::filesystem::path& file);

/// Likewise, with a line for each error of an ErrorList.
std::vector<std::string> exception_lines();

}  // namespace sunbake
