// What a manifest means, and how its mistakes are reported.
#include "pipeline/manifest/manifest.hpp"

#include "cli/support/project.hpp"
#include "pipeline/api/options.hpp"

namespace sunbake::test {
namespace {

struct ManifestArt : Project {
  ManifestArt() {
    for (const char* name : {"art/ring.tga", "art/SUN.TGA", "art/far/star.png", "art/notes.txt",
                             "art/.hidden.tga", "more/ring.tga", "odd [1].tga", "baked/old.png"}) {
      write(name, "");
    }
  }

  pipeline::Manifest manifest(std::string_view text) const {
    write("sunbake.toml", text);
    return pipeline::read_manifest(*this / "sunbake.toml");
  }

  // "SOURCE > NAME" for each job.
  Names plan(std::string_view text) const {
    Names lines;
    for (const pipeline::Job& job : manifest(text).jobs) {
      lines.push_back(job.source.lexically_relative(path()).string() + " > " + job.name.string());
    }
    return lines;
  }

  Names plan_for(const std::string& source) const {
    return plan("[[texture]]\nsource = " + source);
  }
};

TEST_CASE("a source is a file or a folder or a pattern or a list") {
  const ManifestArt art;
  const Names flat{"art/SUN.TGA > SUN", "art/ring.tga > ring"};
  const Names deep{"art/SUN.TGA > SUN", "art/far/star.png > far/star", "art/ring.tga > ring"};
  CHECK(art.plan_for("'art/*.tga'") == flat);
  CHECK(art.plan_for("'./art/*'") == flat);
  CHECK(art.plan_for("['art/S??.tga', 'art/[q-r]ing.tga']") == flat);
  CHECK(art.plan_for("'art'") == deep);
  CHECK(art.plan_for("'art/'") == deep);
  CHECK(art.plan_for("'art/**'") == deep);
  CHECK(art.plan_for("'**/*.png'") == Names{"art/far/star.png > art/far/star"});
  CHECK(art.plan_for("'odd [1].tga'") == Names{"odd [1].tga > odd [1]"});
}

TEST_CASE("a later entry overrides the keys that it names") {
  const pipeline::Manifest manifest = ManifestArt().manifest(R"(
    [defaults]
    format = ["dds", "png"]
    scale = 2
    [[texture]]
    source = "art/*.tga"
    detail = "rays"
    [[texture]]
    source = "art/ring.tga"
    scale = 4
  )");
  REQUIRE(manifest.jobs.size() == 2);
  const pipeline::Settings& ring = manifest.jobs[1].settings;
  CHECK(manifest.jobs[0].settings.analysis.scale == 2);
  CHECK(ring.analysis.scale == 4);
  CHECK(ring.analysis.detail == Detail::rays);
  CHECK(ring.formats == std::vector{Container::dds, Container::png});
}

TEST_CASE("another subdir or name is another output") {
  CHECK(ManifestArt().plan(R"(
    [[texture]]
    source = "art/ring.tga"
    [[texture]]
    source = "art/ring.tga"
    subdir = "original"
    [[texture]]
    source = "art/ring.tga"
    name = "halo.big"
  )") == Names{"art/ring.tga > ring", "art/ring.tga > original/ring", "art/ring.tga > halo.big"});
}

TEST_CASE("a named file takes the place of a match") {
  CHECK(ManifestArt().plan(
            "[[texture]]\nsource = 'art/*.tga'\n[[texture]]\nsource = 'more/ring.tga'") ==
        Names{"art/SUN.TGA > SUN", "more/ring.tga > ring"});
}

TEST_CASE("a default need not suit the format of every entry") {
  CHECK(ManifestArt()
            .plan("[defaults]\nzstd = true\n[[texture]]\nsource = 'more'\nformat = 'png'")
            .size() == 1);
}

TEST_CASE("a manifest saved on Windows means the same") {
  const ManifestArt art;
  const auto clean =
      art.manifest("output = 'out/x'\n[[texture]]\nsource = 'art/far/*.png'\nscale = 4\n");
  const auto saved = art.manifest(
      "\xEF\xBB\xBFoutput = 'out\\x'\r\n[[texture]]\r\nsource = \"art\\\\far\\\\*.PNG\"\r\n"
      "scale = 4.0\r\ntolerance = 1\r\n");
  CHECK(saved.output == clean.output);
  REQUIRE(saved.jobs.size() == 1);
  CHECK(saved.jobs[0].source == clean.jobs[0].source);
  CHECK(settings_text(saved.jobs[0].settings) == settings_text(clean.jobs[0].settings));
}

TEST_CASE("a name finds its file as it would on Windows or macOS") {
  const ManifestArt art;
  art.write("\u00E9t\u00E9/\u00E9toile.tga", "");
  const Names star{"\u00E9t\u00E9/\u00E9toile.tga > \u00E9toile"};
  CHECK(art.plan_for("'e\u0301te\u0301/e\u0301toile.tga'") == star);
  CHECK(art.plan_for("'\u00C9T\u00C9'") == star);
  CHECK(art.plan_for("'\u00E9t\u00E9/E\u0301*'") == star);
  CHECK(art.plan_for("'Art/../Art/sun.tga'") == Names{"art/SUN.TGA > SUN"});

  art.write("art/Sun.tga", "");
  CHECK(art.plan_for("'art/Sun.tga'") == Names{"art/Sun.tga > Sun"});
  CHECK_THROWS_WITH(art.plan_for("'art/sun.tga'"), says("matches no picture"));
}

TEST_CASE("a mistake in a manifest gets its file and line and cause") {
  const std::string entry = "[[texture]]\nsource = 'art/ring.tga'\n";
  std::string deep_key = "a";
  for (int depth = 0; depth < 200'000; ++depth) deep_key += ".a";
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"\nouput = 'x'\n" + entry, ":2: unknown key \"ouput\""},
      {"[defaults]\nsource = 'art'\n" + entry, ":2: unknown key \"source\""},
      {"version = 2\n" + entry, ":1: version 2 needs a newer sunbake"},
      {entry + "fade_border = true", ":3: unknown key \"fade_border\""},
      {entry + "scale = '8'", ":3: scale expects a number"},
      {entry + "scale = 2.5", ":3: scale expects a whole number from 1 to 32"},
      {entry + "scale = 33", ":3: scale expects a whole number from 1 to 32"},
      {entry + "tolerance = nan", ":3: tolerance expects a finite number"},
      {entry + "zstd = 'yes'", ":3: zstd expects true or false"},
      {entry + "method = 'fti'", ":3: method expects one of fit, rings, filter"},
      {entry + "format = []", ":3: format expects one of"},
      {entry + "format = [\n'dds',\n4]", ":5: format expects text"},
      {entry + "format = 'png'\npixel = 'bc7'", ":1: pixel bc7 needs ktx2 or dds"},
      {entry + "subdir = 'a/../..'", ":3: subdir must stay inside"},
      {entry + "name = '/sun'", ":3: name must stay inside"},
      {entry + "name = ''", ":3: name must be a file's name"},
      {entry + "scale = ", ":3: "},
      {"[[texture]]\nsource = 'art/*.tga'\nname = 'one'", ":3: name needs one source"},
      {"[[texture]]\nsource = 'art/*.bmp'", ":2: source \"art/*.bmp\" matches no"},
      {"[[texture]]\nsource = 'none/*.tga'", ":2: source \"none/*.tga\" matches no"},
      {"[[texture]]\nsource = 'sun.tga'", ":2: source \"sun.tga\" matches no"},
      {"[[texture]]\nsource = \"art\\ring.tga\"", "use single quotes"},
      {"[[texture]]\nsource = \"art\\sun.tga\"", "use single quotes"},
      {"\n[[texture]]\nscale = 2", ":2: this texture has no source"},
      {"texture = 'art'", ":1: texture expects a table"},
      {entry + deep_key + " = 1", ":3: the limit is 1000 dots"},
      {"", ": names no textures"},
      {std::string(5 << 20, '#'), "limit"},
  };
  const ManifestArt art;
  for (const auto& mistake : mistakes) {
    CHECK_THROWS_WITH(art.manifest(mistake.first), says("sunbake.toml:") && says(mistake.second));
  }
}

TEST_CASE("the manifest of version 1 still opens") {
  const auto manifest = pipeline::read_manifest(source_dir() / "tests/cli/version-1/sunbake.toml");
  REQUIRE(manifest.jobs.size() == 2);
  CHECK(manifest.output.filename() == "out");
  CHECK(manifest.jobs[1].name == "small/star");
  const std::string text = settings_text(manifest.jobs[1].settings);
  for (const char* line :
       {"format=ktx2,png", "pixel=bc7", "zstd=true", "zstd-level=9", "png-mips=true",
        "method=rings", "detail=rays", "scale=4", "alpha=ignore", "colorspace=srgb",
        "fade-border=true", "tolerance=0.5", "likeness=5"}) {
    CHECK_THAT(text, says(line + std::string("\n")));
  }
}

}  // namespace
}  // namespace sunbake::test
