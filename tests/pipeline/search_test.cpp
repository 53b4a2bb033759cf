// Many patterns cost little more than one, and find what each would find alone.
#include "pipeline/sources/search.hpp"

#include "cli/support/project.hpp"
#include "text/wildcards.hpp"

namespace sunbake::test {
namespace {

using namespace pipeline;
using Paths = std::vector<std::filesystem::path>;

TEST_CASE("a pattern is tried only on the names that hold its plain text") {
  Paths paths;
  for (int i = 1000; i < 4000; ++i) paths.emplace_back("art/Flare_" + std::to_string(i) + ".tga");
  const NameIndex index(paths);
  for (const char* pattern :
       {"flare_1234.*", "FLARE_1234*.tga", "*_1234.TGA", "*1234*", "f[k-m]are_1234.tga"}) {
    CAPTURE(pattern);
    CHECK(index.cost_of(pattern) == 1);
    CHECK(index.matching(pattern) == Paths{"art/Flare_1234.tga"});
  }
}

TEST_CASE("the index misses nothing that a pattern matches") {
  const Names names{"a", "ab", "aab", "a]b", "a[b", "b", "ba", ".ab", "\xC3\xA9"};
  const NameIndex index(Paths(names.begin(), names.end()));
  const std::string pattern = GENERATE("*", "a*", "*b", "a?b", "a[b", "a[]]b", "[!a]*", "a*b*",
                                       "*]b", ".*", "a", "\xC3\xA9*", "[ab][ab]", "[a]a[b]");
  std::set<std::filesystem::path> expected;
  for (const std::string& name : names) {
    if (matches_wildcards(pattern, name)) expected.insert(name);
  }
  const Paths found = index.matching(pattern);
  CAPTURE(pattern);
  CHECK_FALSE(found.empty());
  CHECK(std::set(found.begin(), found.end()) == expected);
}

TEST_CASE("a folder is listed once for all patterns") {
  const std::string lead = GENERATE("far/", "*/", "**/", "**/**/", "**/far/");
  const Project project;
  project.write("far/a.tga", "");
  project.write("far/b.tga", "");
  SourceFinder finder;
  CHECK(finder.find(project.path(), lead + "a.*") == Paths{project / "far/a.tga"});
  std::filesystem::remove_all(project / "far");
  CHECK(finder.find(project.path(), lead + "b.*") == Paths{project / "far/b.tga"});
}

}  // namespace
}  // namespace sunbake::test
