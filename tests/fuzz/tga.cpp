// Any TGA that reads must also survive being written and read again.
#include "containers/tga.hpp"

#include "fuzz.hpp"

void sunbake::fuzz::try_input(std::span<const std::byte> input) {
  using namespace formats;
  const std::optional<Raster> read = read_tga(Input(input), Purpose::source);
  if (!read) return;
  const Raster& raster = *read;
  const Bytes& texels = raster.levels.at(0);
  require(texels.size() == raster.size.area() * sizeof(Rgba8));
  if (raster.size.area() > 1024) return;

  const Bytes written = encode_tga({{.size = raster.size, .alpha = AlphaMode::straight}, {texels}},
                                   {.run_length = true});
  require(read_tga(Input(written), Purpose::source).value().levels == raster.levels);
}
