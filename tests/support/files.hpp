// Where tests find their inputs and leave their outputs.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace sunbake::test {

std::filesystem::path source_dir();
std::filesystem::path binary_dir();

/// The folder of third-party samples that SUNBAKE_SHARED names. Marks a skip when it is unset.
std::optional<std::filesystem::path> shared_dir();

std::string read_text(const std::filesystem::path& file);

/// Writes the bytes of `text`, making the folders above `file` as needed.
void write_text(const std::filesystem::path& file, std::string_view text);

/// A fresh folder, removed with all that it holds.
class TempDir {
 public:
  TempDir();
  ~TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

}  // namespace sunbake::test
