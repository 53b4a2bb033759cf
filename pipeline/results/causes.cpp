#include "pipeline/api/causes.hpp"

#include <algorithm>
#include <array>

namespace sunbake::pipeline {
namespace {

constexpr auto causes = std::to_array<Cause>({
    {"lit-border", "the border is lit, which can show as a faint square",
     "--fade-border makes it black, as border = \"black\" does in a ring file"},
    {"faded-border", "fading the border removed some light", ""},
    {"dropped-alpha", "alpha is dropped",
     "--alpha premultiplied keeps alpha that is 0 everywhere, and --alpha straight any other"},
    {"clipped-high", "--clip removed the light above white", ""},
    {"clipped-alpha", "alpha above 1 is lowered to 1", "mend the source, if that matters"},
    {"clipped-low", "negative values are raised to 0", "lift the source, if they matter"},
    {"fell-back", "no rings fit, so the picture is enlarged as it is", ""},
    {"baked-safely", "the sharper redraw failed the check, so a plainer one is baked", ""},
    {"guide-dropped", "with its guide it failed the check, so it is baked without",
     "try another model, or a lower --strength"},
    {"plain-colour", "a game that ignores alpha would get the wrong light",
     "for such a game, give --alpha separate"},
    {"color-key", "the ground looks like a colour key",
     "if the game shows that as transparent, give --color-key corner"},
    {"no-mips", "the engine loads no mips at this size, so there are none",
     "--pow2 stretches the picture to a size that can have them"},
    {"lower-scale", "the scale is lowered, to stay within 4096 texels a side", ""},
    {"resized", "the source is resampled first, to suit --max-size or --pow2", ""},
    {"other-format", "it is written in another format than its source's",
     "make sure that the game looks for the new extension"},
    {"old-mips", "files that sunbake cannot tell to be its own lie where the mips would",
     "delete them, or give --png-mips --overwrite"},
    {"unlike-source", "drawn back, the bake differs from its source by more than --likeness",
     "--method fit with --detail rays comes nearest"},
});

}  // namespace

std::span<const Cause> all_causes() {
  return causes;
}

Cause cause_of(const Warning& warning) {
  const auto found = std::ranges::find(causes, warning.code, &Cause::code);
  return found != causes.end() ? *found : Cause{warning.code, warning.message, "look at the bake"};
}

bool needs_a_look(const Outcome& outcome) {
  return std::ranges::any_of(
      outcome.warnings, [](const Warning& warning) { return !cause_of(warning).remedy.empty(); });
}

}  // namespace sunbake::pipeline
