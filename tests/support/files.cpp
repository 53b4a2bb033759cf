#include "support/files.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "support/catch.hpp"

namespace sunbake::test {

namespace fs = std::filesystem;

fs::path source_dir() {
  return SUNBAKE_SOURCE_DIR;
}

fs::path binary_dir() {
  return SUNBAKE_BINARY_DIR;
}

std::optional<fs::path> shared_dir() {
  const char* folder = std::getenv("SUNBAKE_SHARED");
  if (folder != nullptr && *folder != '\0') return folder;
  skip("SUNBAKE_SHARED is not set");
  return std::nullopt;
}

std::string read_text(const fs::path& file) {
  std::ifstream in(file, std::ios::binary);
  if (!in) throw std::runtime_error("cannot read " + file.string());
  std::ostringstream text;
  text << in.rdbuf();
  return text.str();
}

void write_text(const fs::path& file, std::string_view text) {
  fs::create_directories(file.parent_path());
  std::ofstream out(file, std::ios::binary);
  if (!(out << text << std::flush)) throw std::runtime_error("cannot write " + file.string());
}

TempDir::TempDir() {
  std::string name = (fs::temp_directory_path() / "sunbake-test-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  path_ = name;
}

TempDir::~TempDir() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace sunbake::test
