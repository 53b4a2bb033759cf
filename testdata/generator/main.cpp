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
      TextureWriter writer(folder / stand_in.path, Container::tga, {.size = stand_in.texels.size()},
                           {.run_length = true});
      writer.write(0, 0, std::as_bytes(stand_in.texels.values()));
      writer.commit();
    }
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
