// Writes the stand-in textures into a folder laid out like testdata/.
#include <exception>
#include <filesystem>
#include <iostream>

#include "stand_ins.hpp"
#include "sunbake/write.hpp"

int main(int argc, char** argv) {
  using namespace sunbake;
  if (argc != 2 || argv[1][0] == '-') {
    std::cerr << "usage: sunbake-stand-ins FOLDER\n";
    return 2;
  }
  try {
    const std::filesystem::path folder = argv[1];
    for (const stand_ins::StandIn& stand_in : stand_ins::all()) {
      write_file(folder / stand_in.path, encode_tga(stand_in.texels, AlphaMode::opaque));
    }
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
