// The KTX2 reader, with its keys and zstd.
#include "containers/ktx2.hpp"

#include "fuzz.hpp"

void sunbake::fuzz::try_input(std::span<const std::byte> input) {
  using namespace formats;
  for (const Purpose purpose : {Purpose::texture, Purpose::source}) {
    use(read_ktx2(Input(input), purpose));
  }
}
