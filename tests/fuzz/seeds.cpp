// Writes the fuzzers' first inputs: a folder for each target, under the one named.
#include <iostream>

#include "formats/old_samples.hpp"
#include "sunbake/archive.hpp"

int main(int argc, char** argv) try {
  using namespace sunbake;
  if (argc != 2) throw Error("usage: fuzz_seeds FOLDER");
  const std::filesystem::path folder = argv[1];

  int number = 0;
  for (test::Tga tga : test::every_kind_of_tga()) {
    tga.alpha_type = number % 6 - 1;
    tga.descriptor = number % 4 << 4;
    write_file(folder / "tga" / std::to_string(number++), tga.file());
  }
  for (const Container container : {Container::ktx2, Container::dds}) {
    for (const test::Variant& variant : test::variants_of(container)) {
      TextureInfo info = variant.info({8, 4}, static_cast<AlphaMode>(number++ % 4));
      info.cells = {{0, 0, {3, 1}}, {0, 1, {2 + number % 2, 1}}};  // a list and a grid by turns
      write_texture(folder / container_name(container) / variant.name(), container,
                    test::paint_texture(info), {variant.zstd_level});
    }
  }
  for (const test::Sample& sample : test::old_samples()) {
    write_file(folder / sample.name.substr(sample.name.size() - 3) / sample.name, sample.file);
  }
  ArchiveWriter archive(folder / "zip" / "two members");
  archive.add("gfx/deflated", Bytes(500));
  archive.add("stored", test::bytes({1, 2, 3}));
  archive.commit();
  write_file(folder / "pak" / "two members", test::pak_of({{"gfx/a", Bytes(9)}, {"b", Bytes(3)}}));
  for (const int version : {1, 2, 32}) {
    const Bytes texels(version == 32 ? 16 : 4);
    write_file(folder / "spr" / std::to_string(version),
               test::Spr{version, 2, Bytes(12), {2, 2}, {{texels}, {texels, texels}}}.file());
  }

  Bytes blocks = test::paint_texture({.size = {8, 4}, .pixel = PixelFormat::bc7}).levels[0];
  for (int mode = 0; mode < 8; ++mode) {
    test::poke(blocks, 0, 1 << mode, 1);
    for (const char* target : {"bc7", "block_encoders"}) {
      write_file(folder / target / std::to_string(mode), blocks);
    }
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
