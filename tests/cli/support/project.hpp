// A user's folder: sources and manifests to write, and sunbake to run in it.
#pragma once

#include <filesystem>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "cli/support/process.hpp"
#include "sunbake/texture.hpp"
#include "support/catch.hpp"

namespace sunbake::test {

using Pixels = Grid<Rgba8>;
using Names = std::vector<std::string>;

struct Glow {
  Size size{16, 16};
  int peak = 240;
  int floor = 0;       ///< Where it has faded out, as it has on the border.
  float shift = 0;     ///< Of its centre along x, in texels.
  float reach = 0.8F;  ///< Its radius, as a share of half the shorter side.
};

/// An opaque, orange glow.
Pixels glow(const Glow& shape = {});

/// Every channel at random, the same each time.
Pixels noise(Size size);

/// Paths are relative to the folder, which is removed at the end.
class Project {
 public:
  std::filesystem::path operator/(const std::filesystem::path& name) const { return root_ / name; }
  const std::filesystem::path& path() const { return root_.path(); }

  void write(const std::filesystem::path& file, std::string_view text) const;
  void write_tga(const std::filesystem::path& file, const Pixels& pixels = glow(),
                 AlphaMode alpha = AlphaMode::opaque) const;
  std::string read(const std::filesystem::path& file) const;
  Texture texture(const std::filesystem::path& file) const;
  Pixels level(const std::filesystem::path& file, int index = 0) const;

  /// Every file below a folder, hidden ones too, sorted. None if there is no such folder.
  Names files(const std::filesystem::path& folder) const;

  /// Each of files() with its bytes.
  std::map<std::string, std::string> contents(const std::filesystem::path& folder) const;

  /// Runs sunbake, and requires that it ends with `status`.
  Finished expect(int status, Arguments arguments, ProcessOptions options = {}) const;

  /// As expect(), with --json added and the document parsed.
  nlohmann::json expect_json(int status, Arguments arguments) const;

  /// Runs `build`, which must pass, and returns the files that it baked.
  Names build(const Arguments& arguments = {}) const;

 private:
  TempDir root_;
};

/// Matches text that holds `part`, in both versions of Catch2.
inline auto says(const std::string& part) {
#if CATCH_VERSION_MAJOR >= 3
  return Catch::Matchers::ContainsSubstring(part);
#else
  return Catch::Matchers::Contains(part);
#endif
}

/// Whether ProcessOptions::address_space can be used. Marks a skip when it cannot.
bool can_cap_addresses();

std::size_t line_count(std::string_view text);

}  // namespace sunbake::test
