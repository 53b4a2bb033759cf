// Bakes through the libraries, to a format that needs the OpenImageIO module, and reads it back.
#include <iostream>
#include <sunbake/bake.hpp>
#include <sunbake/read.hpp>
#include <sunbake/write.hpp>

int main(int argc, char** argv) try {
  using namespace sunbake;
  if (argc != 3) throw Error("usage: game SOURCE OUTPUT.tx");
  const Source source = prepare(read_picture(argv[1]));
  const Texture texture = draw_texture(analyse(source, {.scale = 2}).model, 2);
  write_texture(argv[2], Container::tx, texture);
  return read_texture(argv[2]).levels == texture.levels ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
