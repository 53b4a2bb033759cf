// The record of every container but KTX2: its text, its length and a mark, at the end of the file.
#pragma once

#include <string>
#include <string_view>

#include "io/input.hpp"

namespace sunbake::formats {

/// Empty for an empty record.
Bytes make_trailer(std::string_view record);

/// Empty if there is none. Only a PNG's end, or a TGA's footer, may follow it.
std::string read_trailer(const Input& input);

}  // namespace sunbake::formats
