#include "formats/platform/paths.hpp"

namespace sunbake::platform {

namespace fs = std::filesystem;

Kind kind_of(const fs::path& path) {
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  // These name the program's own open streams, even where a shell has sent one to a file.
  const bool is_descriptor = path.native().starts_with("/dev/std") ||
                             path.native().starts_with("/dev/fd/") ||
                             path.native().starts_with("/proc/self/fd/");
  if (fs::is_regular_file(status)) return is_descriptor ? Kind::stream : Kind::file;
  if (fs::is_directory(status)) return Kind::folder;
  return fs::exists(status) ? Kind::stream : Kind::missing;
}

bool is_link(const fs::path& path) {
  std::error_code ignored;
  return fs::is_symlink(path, ignored);
}

std::vector<FolderEntry> entries_of(const fs::path& folder, std::error_code& error) {
  std::vector<FolderEntry> entries;
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, error), end; entry != end;
       entry.increment(error)) {
    std::error_code broken_link;
    entries.push_back({entry->path().filename(), entry->is_directory(broken_link)});
  }
  return entries;
}

std::error_code make_folders(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  return error;
}

void remove_file(const fs::path& file) {
  std::error_code ignored;
  fs::remove(file, ignored);
}

fs::path whole_path(const fs::path& path) {
  return fs::absolute(path).lexically_normal();
}

fs::path resolved(const fs::path& path) {
  std::error_code error;
  const fs::path absolute = fs::absolute(path, error);
  const fs::path real = fs::weakly_canonical(absolute, error);
  return error ? absolute.lexically_normal() : real;
}

fs::path share_of(const fs::path& /*path*/) {
  return {};
}

fs::path path_of(std::string_view bytes) {
  return bytes;
}

}  // namespace sunbake::platform
