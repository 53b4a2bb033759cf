// Lists a PAK and reads its members: no name may lead out of a folder.
#include "archives/pak_reader.hpp"
#include "fuzz.hpp"

void sunbake::fuzz::try_input(std::span<const std::byte> input) {
  const formats::PakReader reader{formats::Input(input)};
  for (const std::string& name : reader.names()) {
    require(("out/" / std::filesystem::path(name)).lexically_normal().string().starts_with("out/"));
    require(reader.read(name, 1 << 20).size() == reader.size_of(name));
  }
}
