// What a reviewer has decided for a texture, as a manifest's `mark` spells it.
#pragma once

#include <array>
#include <string_view>

namespace sunbake::pipeline {

enum class Mark { none, original, plain, round };

inline constexpr std::array<std::string_view, 4> mark_names{"none", "original", "plain", "round"};

}  // namespace sunbake::pipeline
