// Sizes, counts and shares as text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "sunbake/image.hpp"

namespace sunbake {

/// "128x64".
std::string size_text(Size size);

/// "16x16 at (32, 0)".
std::string rect_text(const Rect& rect);

/// "1 file", "2 files".
std::string counted(std::size_t count, std::string_view noun);

/// A share as a percentage: 0.0123 is "1.23%".
std::string percent(double share);
std::string signed_percent(double share);

/// "1.4 MB".
std::string bytes_text(std::uint64_t bytes);

}  // namespace sunbake
