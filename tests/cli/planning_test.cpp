// What is decided for several textures together: animations, the budget, and what to leave out.
#include <nlohmann/json.hpp>
#include <set>

#include "cli/support/project.hpp"
#include "sunbake/files.hpp"

namespace sunbake::test::planning_tests {

Pixels flat() {
  Pixels pixels({16, 16});
  for (Rgba8& texel : pixels.values()) texel = {40, 40, 40, 255};
  return pixels;
}

std::uint64_t video_bytes_in(const Project& project, const std::filesystem::path& folder) {
  std::uint64_t total = 0;
  for (const std::string& name : project.files(folder)) {
    if (!name.ends_with(".ktx2")) continue;
    for (const Bytes& level : project.texture(folder / name).levels) total += level.size();
  }
  return total;
}

TEST_CASE("an animation's frames get one size, though alone they would not") {
  const Project project;
  const std::array frames{glow({.reach = 0.3F}), glow({.peak = 20}), flat()};
  for (int i = 0; i < 3; ++i) {
    project.write_tga("frames/boom" + std::to_string(i) + ".tga", frames[i]);
    project.write_tga("alone/boom" + std::to_string(2 * i) + ".tga", frames[i]);
  }
  const auto widths = [&](const std::string& folder) {
    project.expect(0, {"bake", folder, "-o", folder + "-hd", "--scale", "auto"});
    std::set<int> all;
    for (const std::string& name : project.files(folder + "-hd"))
      all.insert(project.level(std::filesystem::path(folder + "-hd") / name).width());
    return all;
  };
  const std::set<int> alone = widths("alone");
  CHECK(alone.size() > 1);
  CHECK(widths("frames") == std::set{*alone.rbegin()});
}

TEST_CASE("a budget is kept and spent where it shows, as the dry run said") {
  const Project project;
  project.write_tga("art/sharp.tga", glow({.reach = 0.3F}));
  project.write_tga("art/faint.tga", glow({.peak = 30}));
  project.write("sunbake.toml", "output = 'hd'\n[[texture]]\nsource = 'art'\n");
  const auto plan = project.expect_json(0, {"build", "--budget", "30K", "--dry-run"});
  CHECK(project.files(".") == Names{"art/faint.tga", "art/sharp.tga", "sunbake.toml"});

  CHECK(project.build({"--budget", "30K"}).size() == 2);
  CHECK(video_bytes_in(project, "hd") <= 30000);
  CHECK(project.level("hd/sharp.ktx2").width() > project.level("hd/faint.ktx2").width());
  std::uint64_t planned = 0;
  for (const auto& texture : plan.at("textures"))
    planned += texture.at("outputs").at(0).at("video_bytes").get<std::uint64_t>();
  CHECK(planned == video_bytes_in(project, "hd"));
  CHECK(project.build({"--budget", "30K"}).empty());
  CHECK_THAT(project.expect(2, {"build", "--budget", "1K"}).err, says("budget"));
}

TEST_CASE("a pack leaves out what would look no different, and check accepts only that") {
  const Project project;
  project.write_tga("art/sun.tga");
  project.write_tga("art/flat.tga", flat());
  const Finished baked =
      project.expect(0, {"bake", "art", "-o", "hd.pk3", "--format", "same", "--scale", "auto"});
  CHECK_THAT(baked.out, says("1 left-out"));
  CHECK_THROWS_AS(read_file(project / "hd.pk3/flat.tga"), Error);
  project.expect(0, {"check", "art", "hd.pk3"});
  project.write_tga("art/flat.tga", glow({.reach = 0.3F}));
  project.expect(1, {"check", "art", "hd.pk3"});
}

}  // namespace sunbake::test::planning_tests
