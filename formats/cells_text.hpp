// Sizes and a sheet's cells, as the text of KTX2 keys and of records.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sunbake/texture.hpp"

namespace sunbake::formats {

/// From "64x32". Throws Error for anything else.
Size parse_source_size(std::string_view text);

/// "4x2" if `info.cells` are that many equal columns and rows, in reading order, that fill the
/// source. Otherwise each as "WIDTHxHEIGHT+X+Y", with a space between.
/// Throws Error for what parse_cells() would refuse.
std::string cells_text(const TextureInfo& info);

/// Throws Error if a cell leaves the source, or if there are too many.
std::vector<Rect> parse_cells(std::string_view text, const std::optional<Size>& source_size);

}  // namespace sunbake::formats
