// libFuzzer's way in.
#include "fuzz.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    sunbake::fuzz::try_input(std::as_bytes(std::span(data, size)));
  } catch (const sunbake::Error& error) {
    sunbake::fuzz::require(*error.what() != '\0');
  }
  return 0;
}
