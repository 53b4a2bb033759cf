// Opening a file that may lie in an archive.
#pragma once

#include "io/input.hpp"
#include "sunbake/archive.hpp"

namespace sunbake::formats {

/// Calls `use` with the file's bytes, and puts its name before any Error.
template <typename Use>
auto with_input(const std::filesystem::path& file, std::uint64_t max_size, Use use) {
  return naming(file, [&] {
    const auto archive = archive_around(file);
    if (!archive) return use(Input(file));
    const std::string member =
        file.lexically_relative(*archive).lexically_normal().generic_string();
    const Bytes bytes = Archive(*archive).read(member, max_size);
    return use(Input(bytes));
  });
}

}  // namespace sunbake::formats
