// The DDS reader, with both kinds of header.
#include "containers/dds.hpp"

#include "fuzz.hpp"

void sunbake::fuzz::try_input(std::span<const std::byte> input) {
  using namespace formats;
  for (const Purpose purpose : {Purpose::texture, Purpose::source}) {
    if (const auto texture = read_dds(Input(input), purpose)) use(*texture);
  }
}
