#include "cli/support/project.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "formats/samples.hpp"
#include "sunbake/pixels.hpp"
#include "sunbake/read.hpp"
#include "sunbake/write.hpp"

namespace sunbake::test {

namespace fs = std::filesystem;

Pixels glow(const Glow& shape) {
  const Size size = shape.size;
  const double radius = shape.reach * std::min(size.width, size.height) / 2.0;
  Pixels pixels(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const double along =
          std::hypot(x + 0.5 - size.width / 2.0 - shape.shift, y + 0.5 - size.height / 2.0) /
          radius;
      const double height = std::pow(std::max(0.0, 1 - along * along), 2);
      const auto code = [&](double tint) {
        return static_cast<std::uint8_t>(
            std::lround(shape.floor + tint * height * (shape.peak - shape.floor)));
      };
      pixels(x, y) = {code(1), code(0.7), code(0.4), 255};
    }
  }
  return pixels;
}

Pixels noise(Size size) {
  Pixels pixels(size);
  std::uint32_t state = 1;
  for (Rgba8& texel : pixels.values()) {
    for (std::uint8_t& code : texel) code = (state = state * 1664525 + 1013904223) >> 24;
  }
  return pixels;
}

void Project::write(const fs::path& file, std::string_view text) const {
  write_text(root_ / file, text);
}

void Project::write_tga(const fs::path& file, const Pixels& pixels, AlphaMode alpha) const {
  write_file(root_ / file, encode_tga(pixels, alpha));
}

std::string Project::read(const fs::path& file) const {
  return read_text(root_ / file);
}

Texture Project::texture(const fs::path& file) const {
  return read_texture(root_ / file);
}

Pixels Project::level(const fs::path& file, int index) const {
  return decode_level<Rgba8>(texture(file), index);
}

Names Project::files(const fs::path& folder) const {
  Names names;
  std::error_code absent;
  for (const auto& entry : fs::recursive_directory_iterator(root_ / folder, absent)) {
    if (!entry.is_directory()) names.push_back(entry.path().lexically_relative(root_ / folder));
  }
  std::sort(names.begin(), names.end());
  return names;
}

std::map<std::string, std::string> Project::contents(const fs::path& folder) const {
  std::map<std::string, std::string> bytes;
  for (const std::string& name : files(folder)) bytes[name] = read(folder / name);
  return bytes;
}

Finished Project::expect(int status, Arguments arguments, ProcessOptions options) const {
  CAPTURE(arguments);
  options.folder = root_ / options.folder;
  Finished finished = run(sunbake_with(std::move(arguments)), options);
  CAPTURE(finished);
  REQUIRE(finished.status == status);
  return finished;
}

nlohmann::json Project::expect_json(int status, Arguments arguments) const {
  arguments.emplace_back("--json");
  return nlohmann::json::parse(expect(status, std::move(arguments)).out);
}

Names Project::build(const Arguments& arguments) const {
  Arguments all = arguments;
  all.insert(all.begin(), "build");
  const nlohmann::json document = expect_json(0, all);
  Names baked;
  for (const auto& texture : document.at("textures")) {
    for (const auto& output : texture.at("outputs")) {
      if (output.at("state") == "baked") baked.push_back(output.at("file"));
    }
  }
  return baked;
}

// AddressSanitizer reserves terabytes of addresses, so its programs cannot start under a cap.
bool can_cap_addresses() {
#if defined(__SANITIZE_ADDRESS__)
  constexpr bool sanitized = true;
#elif defined(__has_feature)
  constexpr bool sanitized = __has_feature(address_sanitizer);
#else
  constexpr bool sanitized = false;
#endif
  if (sanitized) skip("AddressSanitizer cannot run under an address-space cap");
  return !sanitized;
}

std::size_t line_count(std::string_view text) {
  return std::count(text.begin(), text.end(), '\n');
}

}  // namespace sunbake::test
