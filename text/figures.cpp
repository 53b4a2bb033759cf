#include "text/figures.hpp"

#include <fmt/core.h>

namespace sunbake {

std::string size_text(Size size) {
  return fmt::format("{}x{}", size.width, size.height);
}

std::string rect_text(const Rect& rect) {
  return fmt::format("{} at ({}, {})", size_text(rect.size), rect.x, rect.y);
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string percent(double share) {
  return fmt::format("{:.2f}%", 100 * share);
}

std::string signed_percent(double share) {
  return fmt::format("{:+.3f}%", 100 * share);
}

std::string bytes_text(std::uint64_t bytes) {
  const auto count = static_cast<double>(bytes);
  return bytes < 1'000'000 ? fmt::format("{:.1f} kB", count / 1e3)
                           : fmt::format("{:.1f} MB", count / 1e6);
}

}  // namespace sunbake
