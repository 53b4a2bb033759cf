#include "source/storage_signs.hpp"

#include <bit>
#include <unordered_set>

#include "numeric/codes.hpp"
#include "numeric/colour.hpp"
#include "numeric/parallel.hpp"

namespace sunbake::baking {
namespace {

/// A measure taken on the grid of blocks, and half a block off it.
struct OnAndOff {
  double on = 0;
  double off = 0;

  OnAndOff& operator+=(const OnAndOff& other) { return *this = {on + other.on, off + other.off}; }
};

/// As operator==, without its four branches.
bool same(const Rgba& a, const Rgba& b) {
  using Halves = std::array<std::uint64_t, 2>;
  const auto [first, second] = std::bit_cast<Halves>(a);
  const auto [third, fourth] = std::bit_cast<Halves>(b);
  return ((first ^ third) | (second ^ fourth)) == 0;
}

int colours_past_first(const Image& stored, int left, int top) {
  constexpr int count = square(dxt_block);
  std::array<std::array<float, count>, 3> channels{};
  for (int i = 0; i < count; ++i) {
    const Rgba& colour = stored(left + i % dxt_block, top + i / dxt_block);
    for (int c = 0; c < 3; ++c) channels[c][i] = colour[c];
  }
  std::array<int, count> repeats{};
  for (int earlier = 0; earlier + 1 < count; ++earlier) {
    for (int i = 0; i < count; ++i) {
      int equal = i > earlier ? 1 : 0;
      for (const auto& channel : channels) equal &= channel[i] == channel[earlier] ? 1 : 0;
      repeats[i] |= equal;
    }
  }
  return static_cast<int>(std::ranges::count(repeats, 0)) - 1;
}

using Block = std::array<std::array<float, jpeg_block>, jpeg_block>;

/// The orthonormal DCT-II of each column, transposed.
Block dct_of_columns(const Block& block) {
  // Halves of cos(k pi / 16), written out so that no C library has a say in them.
  constexpr std::array cosines{0.5F,        0.49039264F, 0.46193977F, 0.41573481F, 0.35355339F,
                               0.27778512F, 0.19134172F, 0.09754516F, 0.0F};
  static constexpr Block basis = [&] {
    Block rows{};
    for (int i = 0; i < square(jpeg_block); ++i) {
      const int k = (2 * (i % 8) + 1) * (i / 8) % 32;
      const int angle = std::min(k, 32 - k);
      rows[i / 8][i % 8] = i < 8 ? cosines[4] : angle <= 8 ? cosines[angle] : -cosines[16 - angle];
    }
    return rows;
  }();
  Block out{};
  for (int u = 0; u < jpeg_block; ++u) {
    std::array<float, jpeg_block> row{};
    for (int y = 0; y < jpeg_block; ++y) {
      for (int x = 0; x < jpeg_block; ++x) row[x] += basis[u][y] * block[y][x];
    }
    for (int x = 0; x < jpeg_block; ++x) out[x][u] = row[x];
  }
  return out;
}

/// The sizes of the higher frequencies of a block's luma, each counted up to a few 8-bit steps.
float high_frequencies(const Source& source, int left, int top) {
  constexpr float most = 3;
  const CodeTable& codes = CodeTable::of(source.colour_space);
  Block luma{};
  for (int i = 0; i < square(jpeg_block); ++i) {
    Rgba texel = min(stored_texels(source)(left + i % 8, top + i / 8), Rgba::all(1));
    for (int c = 0; c < 3 && source.colour_space != ColourSpace::stored; ++c)
      texel[c] = codes.position(texel[c]) * byte_step;
    luma[i / 8][i % 8] = dot(texel, Rgba{0.299F, 0.587F, 0.114F, 0} * 255);
  }
  const Block spectrum = dct_of_columns(dct_of_columns(luma));
  float total = 0;
  for (int i = 0; i < square(jpeg_block); ++i)
    total += i / 8 + i % 8 < 3 ? 0 : std::min(std::abs(spectrum[i / 8][i % 8]), most);
  return total;
}

float jpeg_sign(const Source& source) {
  constexpr int shift = 2;         // texels: off the grid, and yet nearly the same piece of picture
  constexpr int most_across = 12;  // blocks; a sample of them tells as much as all
  constexpr double chance = 100;
  const auto [width, height] = source.light.size();
  if (std::min(width, height) < jpeg_block + shift) return 0;
  const auto stride = [](int side) { return (1 + side / (jpeg_block * most_across)) * jpeg_block; };
  const auto shifted = [](int position, int side) {
    return position + shift + jpeg_block <= side ? position + shift : position - shift;
  };
  OnAndOff total;
  for (int y = 0; y + jpeg_block <= height; y += stride(height)) {
    for (int x = 0; x + jpeg_block <= width; x += stride(width)) {
      total += {high_frequencies(source, x, y),
                high_frequencies(source, shifted(x, width), shifted(y, height))};
    }
  }
  return static_cast<float>((total.off - total.on) / (std::max(total.on, total.off) + chance));
}

int count_colours(const Image& stored, int most) {
  std::unordered_set<std::uint64_t> colours;
  const Rgba* last = nullptr;
  for (const Rgba& texel : stored.values()) {
    if (last != nullptr && same(texel, *last)) continue;
    last = &texel;
    const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(texel);
    colours.insert(halves[0] * 0x9E3779B97F4A7C15U + halves[1]);
    if (std::ssize(colours) == most) break;
  }
  return static_cast<int>(colours.size());
}

}  // namespace

float dxt_sign(const Image& stored) {
  constexpr int half = dxt_block / 2;
  constexpr double chance_colours = 16;  // keeps a few blocks from deciding
  // A sample of a large picture's blocks tells as much as all.
  const int stride = dxt_block * (1 + std::min(stored.width(), stored.height()) / 128);
  const auto [on, off] = sum_over_rows(stored.size(), OnAndOff{}, [&](OnAndOff& total, int y) {
    if (y % stride != 0 || y + half + dxt_block > stored.height()) return;
    for (int x = 0; x + half + dxt_block <= stored.width(); x += stride) {
      total.on += colours_past_first(stored, x, y);
      total.off += colours_past_first(stored, x + half, y + half);
    }
  });
  return static_cast<float>((off - on) / (std::max(on, off) + chance_colours));
}

StorageSigns read_storage(const Source& source) {
  const Image& stored = stored_texels(source);
  return {dxt_sign(stored), jpeg_sign(source), count_colours(stored, StorageSigns::past_palette)};
}

float sameness(const Image& stored, int x, int y) {
  const std::array columns{std::max(x - 1, 0), x, std::min(x + 1, stored.width() - 1)};
  int alike = -1;  // the texel itself is counted below
  for (const int v : {std::max(y - 1, 0), y, std::min(y + 1, stored.height() - 1)}) {
    for (const int u : columns) alike += same(stored(u, v), stored(x, y)) ? 1 : 0;
  }
  return static_cast<float>(alike) / 8;
}

}  // namespace sunbake::baking
