// The frames of a sprite of Quake or Half-Life.
#include "containers/sprite.hpp"
#include "fuzz.hpp"

void sunbake::fuzz::try_input(std::span<const std::byte> input) {
  using namespace formats;
  const auto frames = static_cast<int>(list_sprite_frames(Input(input)).size());
  for (const int frame : {0, frames - 1})
    use(read_sprite_frame(Input(input), frame, [] { return Bytes(768); }));
}
