// Reads a texture strip by strip, and hands its light to each of the check's tests.
#include <deque>
#include <string>

#include "check/check_kernels.hpp"
#include "check/level_sums.hpp"
#include "check/light_check.hpp"
#include "check/likeness.hpp"
#include "check/mip_match.hpp"
#include "draw/kernels.hpp"
#include "model/validate.hpp"
#include "numeric/filters.hpp"
#include "numeric/pool.hpp"
#include "source/straight_colour.hpp"
#include "source/strays.hpp"

namespace sunbake {
namespace {

using namespace baking;

/// Few enough to stay in the cache.
int rows_at_once(int width) {
  return width > 2048 ? 4 : width > 1024 ? 8 : 16;
}

/// A cell has few blocks, among which to make up for each one's error.
constexpr double block_codec_leeway = 4;

/// Turns rows of a strip into four planes of light.
class RowReader {
 public:
  RowReader(const Source& source, int width)
      : source_(source), rows_(rows_at_once(width), Planes(width, 4)), summary_(width) {}

  ColumnSummary& summary() { return summary_; }

  /// The rows as stored, but linear: straight colour is not yet multiplied.
  std::span<Planes> read(const Strip& strip, int first, int count) {
    for (int i = 0; i < count; ++i) {
      const std::size_t offset = Size{strip.size.width, first + i}.area();
      if (strip.rounded.empty()) {
        kernels().split_row(strip.unrounded.subspan(offset, strip.size.width), 0, rows_[i]);
      } else {
        unpack(strip.rounded.subspan(offset, strip.size.width), rows_[i]);
      }
    }
    return std::span(rows_).first(count);
  }

 private:
  void unpack(std::span<const Rgba8> texels, Planes& row) const {
    check_kernels().unpack_row(texels.data(), row);
    if (source_.colour_space == ColourSpace::stored) return;
    const CodeTable& codes = CodeTable::of(source_.colour_space);
    for (int c = 0; c < 3; ++c) {
      std::ranges::transform(texels, row[c],
                             [&](const Rgba8& texel) { return codes.light(texel[c]); });
    }
  }

  const Source& source_;
  std::vector<Planes> rows_;
  ColumnSummary summary_;  ///< For whoever reads the rows.
};

/// 1 in the first half of `count` places, -1 in the second, and 0 in the very middle.
int side_of(int place, int count) {
  return 2 * place + 1 < count ? 1 : 2 * place + 1 == count ? 0 : -1;
}

/// The cells that share no texel, and no block of `block_side` texels, with what lies around them.
/// None on a level that is smaller than the source, where rounding alone moves light between them.
std::vector<int> cells_apart(const Source& source, int scale, int level, int block_side) {
  const int shrink = 1 << level;
  const auto divides = [&](int unit, std::initializer_list<int> lengths) {
    return std::ranges::all_of(lengths, [&](int length) { return length * scale % unit == 0; });
  };
  std::vector<int> cells;
  if (shrink > scale || !divides(shrink, {source.light.width(), source.light.height()})) return {};
  for (int i = 0; i < std::ssize(source.cells); ++i) {
    const Rect& cell = source.cells[i];
    if (divides(shrink * block_side, {cell.x, cell.y, cell.right(), cell.bottom()}))
      cells.push_back(i);
  }
  return cells;
}

/// The levels were judged against what the output can hold. Their errors are told against the
/// truth.
void count_clipped_light(const Rgba& lost, bool allowed, CheckResult& result) {
  Light& light = result.source_light;
  for (int c = 0; c < alpha_channel; ++c) light[c] += lost[c];
  result.clipped = sum(lost) / (light[0] + light[1] + light[2]);
  result.light_passed &= allowed;
  for (LevelResult& level : result.levels) {
    level.light_passed &= allowed;
    for (int c = 0; c < alpha_channel; ++c) {
      const double error = light[c] > 0 ? level.light[c] / light[c] - 1 : 0;
      if (std::abs(error) <= std::abs(level.error)) continue;
      level.error = error;
      level.channel = c;
      level.cell.reset();
    }
  }
}

std::string describe(Size size) {
  return std::to_string(size.width) + " x " + std::to_string(size.height);
}

}  // namespace

struct Checker::Sums {
  struct Level {
    Level(const Source& source, Size size, std::span<const int> held) : sums(source, size, held) {}

    LevelSums sums;
    std::optional<MipMatch> match;  ///< With the level above.
    Pool<RowReader> readers;
  };

  Sums(const Source& checked, int times) : source(checked), scale(times) {
    const auto filled = [&](float value) {
      return tabulate(source.light.size(), [=](int, int) { return Rgba::all(value); });
    };
    drawn_back = {filled(0), filled(largest_half_float), filled(0), filled(0)};
  }

  void add(int level, int first_row, std::span<Planes> rows, ColumnSummary& summary) {
    if (source.alpha == AlphaMode::straight) {
      if (level == 0) plain_colour->add(first_row, rows);
      std::ranges::for_each(rows, check_kernels().multiply_by_alpha);
    }
    levels[level].sums.add(first_row, rows);
    if (level > 0) levels[level].match->add_smaller(first_row, rows);
    if (level + 1 < std::ssize(levels)) levels[level + 1].match->add_larger(first_row, rows);
    for (int y = 0, count = 0; level == 0 && y < std::ssize(rows); y += count) {
      const int within = (first_row + y) % scale;
      const int end = side_of(within, scale) > 0    ? scale / 2
                      : side_of(within, scale) == 0 ? within + 1
                                                    : scale;
      count = std::min(static_cast<int>(rows.size()) - y, end - within);
      downsample((first_row + y) / scale, side_of(within, scale), rows.subspan(y, count), summary);
    }
  }

  /// `rows` of level 0 all lie on one side_of() row `y` of the source.
  void downsample(int y, int side, std::span<const Planes> rows, ColumnSummary& summary) {
    check_kernels().summarise(rows, summary);
    int across = scale;
    for (; across % 4 == 0; across /= 2)
      check_kernels().halve_summary(across * source.light.width(), summary);
    const auto& [total, low, high] = summary;
    const std::scoped_lock lock(row_mutexes[y % row_mutexes.size()]);
    for (int texel = 0, x = 0; texel < source.light.width(); ++texel) {
      Rgba sum;
      Rgba left_less_right;
      Rgba& least = drawn_back.least(texel, y);
      Rgba& greatest = drawn_back.greatest(texel, y);
      for (int i = 0; i < across; ++i, ++x) {
        const Rgba column = total.texel(x);
        sum += column;
        left_less_right += column * side_of(i, across);
        least = min(least, low.texel(x));
        greatest = max(greatest, high.texel(x));
      }
      drawn_back.mean(texel, y) += sum * (1.0F / square(scale));
      drawn_back.checker(texel, y) += left_less_right * (1.0F * side / square(scale));
    }
  }

  const Source& source;
  int scale;
  double cell_leeway = 1;
  Rgba grain;
  std::deque<Level> levels;
  std::optional<LevelSums> plain_colour;
  Downsampled drawn_back;
  std::array<std::mutex, 61> row_mutexes;  ///< A prime, so that strips seldom share one.
};

Checker::Checker(const Source& source, Size size, int levels)
    : Checker(source, {.size = size, .levels = levels}) {}

Checker::Checker(const Source& source, const TextureInfo& texture) {
  const Size size = texture.size;
  const int levels = texture.levels;
  const bool in_blocks = byte_count({1, 1}, texture.pixel) == byte_count({2, 2}, texture.pixel);
  validate(source);
  const Size original = source.light.size();
  const int scale = size.width / original.width;
  if (scale < 1 || size != Size{original.width * scale, original.height * scale}) {
    throw Error("its size, " + describe(size) + ", is not a whole multiple of the source's, " +
                describe(original));
  }
  if (levels < 1 || levels > full_level_count(size)) {
    throw Error(describe(size) + " texels cannot have " + std::to_string(levels) + " levels");
  }
  sums_ = std::make_unique<Sums>(source, scale);
  if (in_blocks) sums_->cell_leeway = block_codec_leeway;
  sums_->grain = grain_of(texture.pixel);
  MipMatch::Allowance allowance = in_blocks ? MipMatch::block_codec : MipMatch::rounded_texels;
  allowance.coarse_alpha = (sums_->grain[alpha_channel] - 1) * byte_step;
  for (int level = 0; level < levels; ++level) {
    Sums::Level& added = sums_->levels.emplace_back(
        source, level_size(size, level), cells_apart(source, scale, level, in_blocks ? 4 : 1));
    if (level > 0) added.match.emplace(level_size(size, level - 1), added.sums.frames(), allowance);
  }
  if (source.alpha == AlphaMode::straight) sums_->plain_colour.emplace(source, size);
}

Checker::~Checker() = default;
Checker::Checker(Checker&&) noexcept = default;
Checker& Checker::operator=(Checker&&) noexcept = default;

void Checker::add(const Strip& strip) {
  Sums::Level& level = sums_->levels.at(strip.level);
  const Size size = level.sums.size();
  if (strip.size.width != size.width || strip.first_row < 0 ||
      strip.first_row + strip.size.height > size.height ||
      (strip.rounded.empty() ? strip.unrounded.size() : strip.rounded.size()) !=
          strip.size.area()) {
    throw Error("a strip does not fit level " + std::to_string(strip.level));
  }
  const auto read_rows = [&](RowReader& reader) {
    for (int y = 0; y < strip.size.height; y += rows_at_once(size.width)) {
      const int count = std::min(rows_at_once(size.width), strip.size.height - y);
      sums_->add(strip.level, strip.first_row + y, reader.read(strip, y, count), reader.summary());
    }
  };
  level.readers.lend(read_rows, sums_->source, size.width);
}

CheckResult Checker::finish(const CheckLimits& limits) {
  const Source& source = sums_->source;
  const Rgba light = mean(source.light);
  std::vector<Rgba> cell_light;
  cell_light.reserve(source.cells.size());
  for (const Rect& cell : source.cells) cell_light.push_back(mean(crop(source.light, cell)));

  CheckResult result{.source_light = {light[0], light[1], light[2], light[3]}};
  for (const Sums::Level& level : sums_->levels) {
    if (!level.sums.complete()) {
      throw Error("the level of " + describe(level.sums.size()) + " texels was not measured whole");
    }
    LevelResult& judged = result.levels.emplace_back(
        level.sums.judge(light, limits.tolerance, cell_light, sums_->cell_leeway, sums_->grain));
    if (level.match) judged.mismatch = level.match->mismatch();
    result.light_passed &= judged.light_passed;
    result.border_passed &= judged.border_passed;
    result.mips_passed &= !judged.mismatch;
  }
  result.chain_passed = result.levels.size() == 1 || result.levels.back().size == Size{1, 1};
  if (source.clipped_light != Rgba{})
    count_clipped_light(source.clipped_light, limits.clip, result);

  if (sums_->plain_colour) {
    const Light found = sums_->plain_colour->judge(light, limits.tolerance).light;
    const LightError plain = compare_light(
        found, mean(source.straight_colour), AlphaMode::separate, source.colour_space,
        limits.tolerance, Rgba::all(1.0F / std::min(source.light.width(), source.light.height())));
    result.plain_colour_error = plain.error;
    result.plain_colour_held = plain.passed;
    result.may_be_added = may_be_added(source);
  }

  const Terraces terraces(source);
  const Image strays = find_strays(source);
  result.unlikeness =
      std::max(unlikeness(source, terraces, strays, sums_->drawn_back.mean, sums_->grain),
               checkerboard(sums_->drawn_back, sums_->grain));
  result.likeness_passed = result.unlikeness <= limits.likeness;
  const Patch patch = worst_patch(source, terraces, strays, sums_->drawn_back, sums_->grain);
  result.worst_patch = patch.error;
  result.worst_patch_at = patch.place;
  result.patch_passed = patch.error <= limits.likeness;
  result.drawn_back = std::move(sums_->drawn_back.mean);
  return result;
}

}  // namespace sunbake
