#include "text/errors.hpp"

#include <fmt/core.h>

#include <new>

namespace sunbake {

namespace fs = std::filesystem;

Error file_error(const fs::path& file, std::string_view cause) {
  return Error{fmt::format("{}: {}", file.string(), cause)};
}

std::string describe_exception(const fs::path& file) {
  std::string cause;
  try {
    throw;
  } catch (const std::bad_alloc&) {
    cause = "not enough memory; the need grows with the source's size, --scale and --threads";
  } catch (const fs::filesystem_error& error) {
    cause = fmt::format("{}: {}", error.path1().string(), error.code().message());
  } catch (const std::exception& error) {
    cause = error.what();
  }
  if (file.empty() || cause.starts_with(file.string() + ':')) return cause;
  return fmt::format("{}: {}", file.string(), cause);
}

std::vector<std::string> exception_lines() {
  try {
    throw;
  } catch (const ErrorList& errors) {
    return errors.lines;
  } catch (const std::exception&) {
    return {describe_exception({})};
  }
}

}  // namespace sunbake
