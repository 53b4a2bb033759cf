// Readers and writers throw a cause alone; the public calls put the file's name before it.
#pragma once

#include <cerrno>
#include <filesystem>
#include <new>
#include <string>
#include <system_error>

#include "sunbake/image.hpp"

namespace sunbake::formats {

/// Runs `work`, and turns its failure into Error("FILE: cause").
template <typename Work>
auto naming(const std::filesystem::path& file, Work&& work) {
  try {
    return work();
  } catch (const Error& error) {
    throw Error(file.string() + ": " + error.what());
  } catch (const std::bad_alloc&) {
    throw Error(file.string() + ": not enough memory");
  }
}

/// "cannot ACTION: cause", for a failed system call.
inline Error system_failure(const char* action, int code = errno) {
  const std::string lead = std::string("cannot ") + action + ": ";
  if (code == ENOSPC) return Error{lead + "the disk is full (no space left on device)"};
  return Error{lead + std::generic_category().message(code)};
}

inline Error cut_short() {
  return Error{"the file is cut short"};
}

inline std::string to_text(Size size) {
  return std::to_string(size.width) + "x" + std::to_string(size.height);
}

}  // namespace sunbake::formats
