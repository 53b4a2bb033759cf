// Sources that are damaged, mislabelled, out of range or too large.
#include <sys/stat.h>

#include <algorithm>

#include "cli/support/project.hpp"
#include "sunbake/pixels.hpp"
#include "sunbake/write.hpp"

namespace sunbake::test {
namespace {

namespace fs = std::filesystem;

constexpr std::uint16_t half_one = 0x3C00;
constexpr std::uint16_t half_four = 0x4400;
constexpr std::uint16_t half_minus_one = 0xBC00;
constexpr std::uint16_t half_nan = 0x7E00;

// An 8 x 8 picture of half floats: black, with a grey square of `value` in the middle.
void write_halves(const fs::path& file, std::uint16_t value, std::uint16_t alpha = half_one) {
  Grid<std::array<std::uint16_t, 4>> halves({8, 8}, {0, 0, 0, half_one});
  for (int i = 0; i < 16; ++i) halves(2 + i % 4, 2 + i / 4) = {value, value, value, alpha};
  const auto bytes = std::as_bytes(halves.values());
  const AlphaMode mode = alpha == half_one ? AlphaMode::opaque : AlphaMode::premultiplied;
  write_texture(file, container_named(file.extension().string().substr(1)).value(),
                {{.size = {8, 8}, .pixel = PixelFormat::rgba16f, .alpha = mode},
                 {{bytes.begin(), bytes.end()}}});
}

// A black, run-length encoded TGA, which takes few bytes at any size.
std::string black_tga(Size size) {
  std::string file(18, '\0');
  file[2] = 11;
  for (int byte = 0; byte < 2; ++byte) {
    file[12 + byte] = static_cast<char>(size.width >> (8 * byte));
    file[14 + byte] = static_cast<char>(size.height >> (8 * byte));
  }
  file[16] = 8;
  const std::size_t runs = std::min<std::size_t>(size.area() / 128, 1 << 18);
  for (std::size_t run = 0; run < runs; ++run) file += {'\xFF', '\0'};
  return file;
}

TEST_CASE("each bad input gets one line and the rest are baked") {
  const Project project;
  project.write_tga("good.tga");
  project.write("empty.tga", "");
  project.write("cut.tga", project.read("good.tga").substr(0, 200));
  const Bytes png = encode_png(glow());
  write_file(project / "half.png", std::span(png).first(png.size() / 2));
  project.write("pointer.tga", "version https://git-lfs.github.com/spec/v1\noid sha256:" +
                                   std::string(64, '0') + "\nsize 12306\n");
  project.write("words.png", "This is no picture, whatever its name says.\n");
  project.write("broken.rings.toml", "\n\nsize = ");
  fs::create_directory(project / "folder.tga");
  fs::create_symlink("nowhere", project / "link.tga");
  REQUIRE(mkfifo((project / "pipe.tga").c_str(), 0600) == 0);
  write_halves(project / "nan.ktx2", half_nan);

  const Arguments bad{"empty.tga", "cut.tga",    "half.png",         "pointer.tga",
                      "words.png", "folder.tga", "link.tga",         "pipe.tga",
                      "nan.ktx2",  "absent.tga", "broken.rings.toml"};
  Arguments arguments{"bake", "-o", "out"};
  arguments.insert(arguments.end(), bad.begin(), bad.end());
  arguments.emplace_back("good.tga");
  const Finished baked = project.expect(2, arguments);

  for (const std::string& name : bad) CHECK_THAT(baked.err, says("error: " + name + ':'));
  CHECK_THAT(baked.err, says("LFS") && says("NaN") && says("broken.rings.toml:3: "));
  CHECK(line_count(baked.err) == bad.size());
  CHECK(project.files("out") == Names{"good.ktx2"});
}

TEST_CASE("a picture under the wrong extension bakes as what it is") {
  const Project project;
  project.write_tga("art/right.tga");
  project.write_tga("art/Ein Größerer.PNG");
  write_file(project / "art/png.tga", encode_png(glow(), AlphaMode::opaque));
  project.expect(0, {"bake", "art", "-o", "out"});
  CHECK((project.read("out/Ein Größerer.ktx2") == project.read("out/right.ktx2")));
  CHECK((project.read("out/png.ktx2") == project.read("out/right.ktx2")));
}

TEST_CASE("values above 1 survive in every format that has floats") {
  const Project project;
  write_halves(project / "hot.exr", half_four);
  CHECK(project
            .expect(0, {"bake", "hot.exr", "-o", "out", "--format", "ktx2,dds,exr", "--scale", "1"})
            .err.empty());
  for (const char* file : {"out/hot.ktx2", "out/hot.dds", "out/hot.exr"})
    CHECK(decode_level<Rgba>(project.texture(file), 0)(4, 4)[0] == 4);
  project.expect(0, {"check", "hot.exr", "out"});
}

TEST_CASE("the advice on clipped values ends the failure") {
  const Project project;
  write_halves(project / "hot.exr", half_four);
  const auto bake = [&](int status, Arguments flags) {
    flags.insert(flags.begin(), {"bake", "hot.exr", "-o", "out", "--scale", "1"});
    return project.expect(status, flags).err;
  };
  CHECK_THAT(bake(1, {"--format", "dds", "--pixel", "rgba8"}), says("half floats"));
  CHECK(bake(0, {"--format", "dds", "--pixel", "rgba16f"}).empty());
  CHECK_THAT(bake(1, {"--format", "png"}), says("exr") && says("--clip"));
  CHECK(bake(0, {"--format", "exr"}).empty());
  bake(0, {"--format", "png", "--clip"});
  CHECK(project.level("out/hot.png")(4, 4)[0] == 255);
}

TEST_CASE("light past what half floats hold fails, and alpha above 1 is named") {
  const std::string pixel = GENERATE("rgba8", "rgba16f");
  const Project project;
  const auto warning_for = [&](int status, const std::string& source) {
    return project
        .expect(status, {"bake", source, "-o", "out", "--method", "filter", "--scale", "1",
                         "--pixel", pixel})
        .err;
  };
  const std::vector<float> blinding(4 * 4 * 3, 1e6F);
  project.write("blinding.pfm",
                "PF\n4 4\n-1.0\n" + std::string(reinterpret_cast<const char*>(blinding.data()),
                                                blinding.size() * sizeof(float)));
  CHECK_THAT(warning_for(1, "blinding.pfm"), says("65504"));

  write_halves(project / "thick.exr", half_one, half_four);
  CHECK_THAT(warning_for(0, "thick.exr"), says("alpha above 1 is lowered") && !says("--"));
}

TEST_CASE("negative values are raised to black with a warning") {
  const Project project;
  write_halves(project / "dark.exr", half_minus_one);
  CHECK_THAT(project.expect(0, {"bake", "dark.exr", "-o", "out"}).err, says("negative"));
  CHECK(project.level("out/dark.ktx2")(32, 32) == Rgba8{0, 0, 0, 255});
}

TEST_CASE("an output past the limit is refused with the way out") {
  const Project project;
  project.write("wide.tga", black_tga({4096, 1}));
  CHECK_THAT(project.expect(2, {"bake", "wide.tga", "-o", "out", "--scale", "5"}).err,
             says("wide.tga: ") && says("16384") && says("--scale 4"));
  CHECK(project.files("out").empty());
  project.expect(0, {"bake", "wide.tga", "-o", "out", "--scale", "4"});
  project.expect(0, {"check", "wide.tga", "out"});
}

TEST_CASE("limits are refused under a cap of 2 GiB") {
  if (!can_cap_addresses()) return;
  const Project project;
  project.write("art/huge.tga", black_tga({65535, 65535}));
  project.write("art/over.tga", black_tga({4097, 128}));
  project.write("art/largest.tga", black_tga({4096, 4096}));
  project.write("art/sparse.tga", black_tga({16, 16}));
  fs::resize_file(project / "art/sparse.tga", std::uint64_t{3} << 30);
  project.write("sunbake.toml", "[[texture]]\nsource = 'art'\nscale = 8");

  for (Arguments arguments :
       {Arguments{"bake", "art", "-o", "baked", "--scale", "8"}, Arguments{"build"}}) {
    arguments.insert(arguments.end(), {"--threads", "2"});
    const std::string err = project.expect(2, arguments, {.address_space = 2U << 30}).err;
    CHECK(line_count(err) == 4);
    CHECK_THAT(err, says("4096") && says("16384") && says("--scale") && !says("memory"));
  }
  CHECK(project.files("baked").empty());
}

TEST_CASE("running out of memory is a message") {
  if (!can_cap_addresses()) return;
  const Project project;
  project.write("large.tga", black_tga({4096, 4096}));
  project.write_tga("small.tga");
  const Finished baked = project.expect(
      2, {"bake", "large.tga", "small.tga", "-o", "out", "--scale", "1", "--threads", "1"},
      {.address_space = 200 << 20});
  CHECK_THAT(baked.err, says("large.tga: not enough memory"));
  CHECK(project.files("out") == Names{"small.ktx2"});
}

}  // namespace
}  // namespace sunbake::test
