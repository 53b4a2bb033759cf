#include "archives/member_name.hpp"

#include <algorithm>

#include "extension.hpp"
#include "formats/platform/paths.hpp"
#include "sunbake/archive.hpp"

namespace sunbake {

namespace fs = std::filesystem;

std::string formats::checked_member_name(std::string_view stored) {
  const auto refusal = [&] {
    return Error("the member \"" + std::string(stored.substr(0, stored.find('\0'))) +
                 "\" has a name that leads out of its folder");
  };
  if (stored.find('\0') != stored.npos) throw refusal();
  std::string name;
  for (std::size_t start = 0; start < stored.size();) {
    const std::size_t end = std::min(stored.find_first_of("/\\", start), stored.size());
    const std::string_view part = stored.substr(start, end - start);
    if (part == ".." || part.find(':') == 1) throw refusal();
    if (!part.empty() && part != ".") name.append(name.empty() ? "" : "/").append(part);
    start = end + 1;
  }
  return name;
}

bool has_archive_extension(const fs::path& file) {
  const std::string extension = formats::extension_of(file);
  return extension == "zip" || extension == "pk3" || extension == "pk4" || extension == "sdz" ||
         extension == "pak";
}

std::optional<fs::path> archive_around(const fs::path& path) {
  for (fs::path start = path.parent_path(); start.has_relative_path();
       start = start.parent_path()) {
    if (has_archive_extension(start) && platform::kind_of(start) == platform::Kind::file)
      return start;
  }
  return std::nullopt;
}

}  // namespace sunbake
