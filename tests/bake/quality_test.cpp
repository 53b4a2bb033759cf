// Holds the redraw to the table in quality.tsv. After a gain, `build/tests/quality` prints the new
// one.
#include <sstream>

#include "bake/helpers.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace sunbake::test::quality_tests {

TEST_CASE("no row of the quality table drops, and no case is worse than Lanczos", "[slow]") {
  constexpr double slack = 0.05;  // dB: the originals use the C library, whose last bit varies
  std::istringstream table(read_text(source_dir() / "tests" / "bake" / "quality.tsv"));
  std::string heading;
  std::getline(table, heading);
  std::vector<std::string> names;
  for (Score kept; table >> kept.name >> kept.fit >> kept.plain >> kept.rings >> kept.lanczos >>
                   kept.least_gain;) {
    CAPTURE(kept.name);
    const Score now = score(kept.name);
    CHECK(now.lanczos == Approx(kept.lanczos).margin(slack));
    CHECK(now.fit >= kept.fit - slack);
    CHECK(now.plain >= kept.plain - slack);
    CHECK(now.rings >= kept.rings - slack);
    CHECK(now.least_gain >= kept.least_gain - slack);
    CHECK(now.least_gain > 0);
    names.push_back(kept.name);
  }
  CHECK(names == score_names());
}

}  // namespace sunbake::test::quality_tests
