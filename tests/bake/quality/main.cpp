// `quality` prints the table of tests/bake/quality.tsv. `quality FILE.png` draws the comparison
// that docs/quality.md shows.
#include <cmath>
#include <cstdio>

#include "bake/quality/score.hpp"
#include "sunbake/write.hpp"

namespace {

using namespace sunbake;
using namespace sunbake::test;

void print_table() {
  std::puts("row\tfit\trings\tlanczos\tleast_gain");
  for (const std::string& name : score_names()) {
    const Score row = score(name);
    std::printf("%s\t%.2f\t%.2f\t%.2f\t%.2f\n", name.c_str(), row.fit, row.rings, row.lanczos,
                row.least_gain);
  }
}

/// A row for each family: source, Lanczos, the recipe, the fit and the original, all brightened.
Grid<Rgba8> draw_comparison() {
  constexpr Size size{32, 32};
  constexpr Size cell{176, 176};  // the upper left part of each
  const std::array names{"glow", "bands", "halo", "star", "aperture"};
  Grid<Rgba8> sheet({5 * cell.width, static_cast<int>(names.size()) * cell.height});
  for (int row = 0; row < std::ssize(names); ++row) {
    const Original original = family(names[row]).make(row + 1, 15.7F, 16.2F, 14);
    const Picture source = record(original, size);
    const std::array pictures{source.image, lanczos(source.image, default_scale),
                              baked(source, Method::rings), baked(source),
                              render(original, size, default_scale)};
    for (int y = 0; y < cell.height; ++y) {
      for (int x = 0; x < sheet.width(); ++x) {
        const Image& picture = pictures[x / cell.width];
        const int zoom = size.width * default_scale / picture.width();
        const Rgba& colour = picture(x % cell.width / zoom, y / zoom);
        for (int c = 0; c < 4; ++c) {
          sheet(x, row * cell.height + y)[c] =
              static_cast<std::uint8_t>(std::lround(255 * std::pow(colour[c], 0.6F)));
        }
      }
    }
  }
  return sheet;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc > 1) {
    write_file(argv[1], encode_png(draw_comparison(), AlphaMode::opaque));
  } else {
    print_table();
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "quality: %s\n", error.what());
  return 2;
}
