// `quality` prints the table of tests/bake/quality.tsv. `quality FOLDER` draws the comparisons
// that the manual shows.
#include <cmath>
#include <cstdio>

#include "bake/quality/score.hpp"
#include "bake/quality/storage.hpp"
#include "sunbake/write.hpp"

namespace {

using namespace sunbake;
using namespace sunbake::test;

void print_table() {
  std::puts("row\tfit\tplain\trings\tlanczos\tleast_gain");
  for (const std::string& name : score_names()) {
    const Score row = score(name);
    std::printf("%s\t%.2f\t%.2f\t%.2f\t%.2f\t%.2f\n", name.c_str(), row.fit, row.plain, row.rings,
                row.lanczos, row.least_gain);
  }
}

constexpr Size size{32, 32};

/// Lays out rows of pictures, enlarged to one size and brightened, with `cell` pixels of each.
Grid<Rgba8> contact_sheet(const std::vector<std::vector<Image>>& rows, int cell) {
  const auto columns = static_cast<int>(rows.front().size());
  Grid<Rgba8> sheet({columns * cell, static_cast<int>(rows.size()) * cell});
  for (int y = 0; y < sheet.height(); ++y) {
    for (int x = 0; x < sheet.width(); ++x) {
      const Image& picture = rows[y / cell][x / cell];
      const int zoom = size.width * default_scale / picture.width();
      const Rgba& colour = picture(x % cell / zoom, y % cell / zoom);
      for (int c = 0; c < 4; ++c)
        sheet(x, y)[c] = static_cast<std::uint8_t>(std::lround(255 * std::pow(colour[c], 0.6F)));
    }
  }
  return sheet;
}

/// The upper left part of five flares: source, Lanczos, the recipe, the fit and the original.
Grid<Rgba8> compare_methods() {
  std::vector<std::vector<Image>> rows;
  for (const char* name : {"glow", "bands", "halo", "star", "aperture"}) {
    const Original original = family(name).make(rows.size() + 1, 15.7F, 16.2F, 14);
    const Picture source = record(original, size);
    rows.push_back({source.image, lanczos(source.image, default_scale),
                    baked(source, Method::rings), baked(source),
                    render(original, size, default_scale)});
  }
  return contact_sheet(rows, 176);
}

/// A flame, a glow in DXT1 and a dithered star: source, Lanczos, the fit and the original.
Grid<Rgba8> show_learned_stage() {
  std::vector<std::vector<Image>> rows;
  const auto add_row = [&](const Original& original, const Picture& source) {
    rows.push_back({source.image, lanczos(source.image, default_scale), baked(source),
                    render(original, size, default_scale)});
  };
  const Original fire = flame(1, 15.7F, 16.2F, 14);
  add_row(fire, record(fire, size));
  const Original glow = family("glow").make(1, 15.7F, 16.2F, 14);
  add_row(glow, through_dxt1(render(glow, size)));
  const Original star = family("star").make(4, 15.7F, 16.2F, 14);
  add_row(star, in_palette(render(star, size), 16));
  return contact_sheet(rows, size.width * default_scale);
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc > 1) {
    const std::filesystem::path folder = argv[1];
    write_file(folder / "quality.png", encode_png(compare_methods(), AlphaMode::opaque));
    write_file(folder / "learned.png", encode_png(show_learned_stage(), AlphaMode::opaque));
  } else {
    print_table();
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "quality: %s\n", error.what());
  return 2;
}
