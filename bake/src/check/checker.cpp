// Light and border of every level, added up strip by strip.
#include <cstring>
#include <mutex>
#include <string>
#include <utility>

#include "check/likeness.hpp"
#include "draw/kernels.hpp"
#include "numeric/codes.hpp"
#include "numeric/colour.hpp"
#include "numeric/filters.hpp"
#include "numeric/pictures.hpp"
#include "sunbake/check.hpp"

namespace sunbake {
namespace {

using namespace baking;

/// Few enough to be read side by side from the cache.
constexpr int max_rows_at_once = 16;

/// Reads a strip's texels in the terms of Source::light.
class StripReader {
 public:
  StripReader(const Source& source, const Strip& strip)
      : strip_(strip),
        alpha_(source.alpha),
        space_(source.colour_space),
        codes_(CodeTable::of(space_)) {}

  Rgba light(int x, int y) const {
    const std::size_t index = Size{strip_.size.width, y}.area() + x;
    const Rgba texel =
        strip_.rounded.empty() ? strip_.unrounded[index] : decode(strip_.rounded[index]);
    return alpha_ == AlphaMode::straight ? with_alpha(texel, 1) * texel[alpha_channel] : texel;
  }

  /// Sums blocks of `block_width` texels by `rows` rows, starting at row `first`.
  std::vector<Rgba> sum_blocks(int first, int rows, int block_width) const {
    if (!strip_.rounded.empty() && space_ == ColourSpace::stored && alpha_ != AlphaMode::straight) {
      return sum_blocks_of_bytes(first, rows, block_width);
    }
    std::vector<Rgba> blocks(strip_.size.width / block_width);
    for (int y = first; y < first + rows; ++y) {
      int x = 0;
      for (Rgba& block : blocks) {
        Rgba total;
        for (int i = 0; i < block_width; ++i) total += light(x++, y);
        block += total;
      }
    }
    return blocks;
  }

  bool lights_border(int level_height) const {
    const auto lit = [&](int x, int y) { return brightest_colour(light(x, y)) > 0; };
    const int last_column = strip_.size.width - 1;
    for (int y = 0; y < strip_.size.height; ++y) {
      const bool whole_row = strip_.first_row + y == 0 || strip_.first_row + y == level_height - 1;
      for (int x = 0; x <= last_column; x += whole_row ? 1 : std::max(1, last_column)) {
        if (lit(x, y)) return true;
      }
    }
    return false;
  }

 private:
  Rgba decode(const Rgba8& texel) const {
    return {codes_.light(texel[0]), codes_.light(texel[1]), codes_.light(texel[2]),
            texel[alpha_channel] * byte_step};
  }

  /// The common case, in integers.
  std::vector<Rgba> sum_blocks_of_bytes(int first, int rows, int block_width) const {
    using Shorts [[gnu::vector_size(8)]] = std::uint16_t;
    const int width = strip_.size.width;
    std::vector<std::uint16_t> columns(4 * width);
    kernels().sum_columns(&strip_.rounded[Size{width, first}.area()], width, rows, columns.data());
    std::vector<Rgba> blocks(width / block_width);
    const std::uint16_t* column = columns.data();
    for (Rgba& block : blocks) {
      Codes total{};
      for (int i = 0; i < block_width; ++i, column += 4) {
        Shorts channels;
        std::memcpy(&channels, column, sizeof channels);
        total += __builtin_convertvector(channels, Codes);
      }
      block = Rgba(__builtin_convertvector(total, Rgba::Lanes)) * byte_step;
    }
    return blocks;
  }

  const Strip& strip_;
  AlphaMode alpha_;
  ColourSpace space_;
  const CodeTable& codes_;
};

struct LevelSums {
  Size size;
  std::vector<ColourSum> rows;  ///< Each run of rows under its first, so that order plays no part.
  int rows_seen = 0;
  bool border_lit = false;
};

LevelResult judge(const LevelSums& level, const Source& source, const Rgba& target,
                  double tolerance) {
  ColourSum total;
  for (const ColourSum& row : level.rows) total += row;
  LevelResult result{.size = level.size};
  for (int c = 0; c < 4; ++c) {
    result.light[c] = total.channels[c] / static_cast<double>(level.size.area());
    if (c == alpha_channel && source.alpha == AlphaMode::opaque) break;
    const double difference = result.light[c] - target[c];
    // In linear light a step is wider than 1/255 near white, and straight colour may be white.
    const float stored = source.alpha == AlphaMode::straight && target[c] > 0
                             ? target[c] / target[alpha_channel]
                             : target[c];
    const float step =
        c == alpha_channel
            ? byte_step
            : std::max(byte_step, CodeTable::of(source.colour_space).step_at(stored));
    const double rounding = step / std::min(level.size.width, level.size.height);
    const bool failed = !(std::abs(difference) <= std::max(tolerance * target[c], rounding));
    const double error = target[c] > 0 ? difference / target[c] : failed ? 1 : 0;
    if (std::pair(failed, std::abs(error)) >
        std::pair(!result.light_passed, std::abs(result.error))) {
      result.channel = c;
      result.error = error;
      result.light_passed = !failed;
    }
  }
  const bool must_be_black = source.border_light == 0 && level.size.width >= source.light.width() &&
                             level.size.height >= source.light.height();
  result.border_passed = !(must_be_black && level.border_lit);
  return result;
}

std::string describe(Size size) {
  return std::to_string(size.width) + " x " + std::to_string(size.height);
}

}  // namespace

struct Checker::Sums {
  Sums(const Source& checked, int times)
      : source(checked),
        scale(times),
        drawn_back(tabulate(checked.light.size(), [](int, int) { return Rgba{}; })) {}

  const Source& source;
  int scale;
  std::mutex mutex;
  std::vector<LevelSums> levels;
  Image drawn_back;
};

Checker::Checker(const Source& source, Size size, int levels) {
  const Size original = source.light.size();
  const int scale = size.width / std::max(1, original.width);
  if (scale < 1 || size != Size{original.width * scale, original.height * scale}) {
    throw Error("its size, " + describe(size) + ", is not a whole multiple of the source's, " +
                describe(original));
  }
  if (levels < 1 || levels > full_level_count(size)) {
    throw Error(describe(size) + " texels cannot have " + std::to_string(levels) + " levels");
  }
  sums_ = std::make_unique<Sums>(source, scale);
  for (int level = 0; level < levels; ++level) {
    const Size shrunk = level_size(size, level);
    sums_->levels.push_back({shrunk, std::vector<ColourSum>(shrunk.height)});
  }
}

Checker::~Checker() = default;
Checker::Checker(Checker&&) noexcept = default;
Checker& Checker::operator=(Checker&&) noexcept = default;

void Checker::add(const Strip& strip) {
  LevelSums& level = sums_->levels.at(strip.level);
  if (strip.size.width != level.size.width || strip.first_row < 0 ||
      strip.first_row + strip.size.height > level.size.height ||
      std::max(strip.rounded.size(), strip.unrounded.size()) != strip.size.area()) {
    throw Error("a strip does not fit level " + std::to_string(strip.level));
  }
  const StripReader reader(sums_->source, strip);
  const bool border_lit = reader.lights_border(level.size.height);
  const bool top = strip.level == 0;
  const int scale = sums_->scale;
  const int block_width = top ? scale : std::min(16, level.size.width & -level.size.width);

  for (int y = 0, rows = 0; y < strip.size.height; y += rows) {
    const int row = strip.first_row + y;
    rows = std::min(strip.size.height - y, max_rows_at_once);
    if (top) rows = std::min(rows, scale - row % scale);
    const std::vector<Rgba> blocks = reader.sum_blocks(y, rows, block_width);
    ColourSum total;
    for (const Rgba& block : blocks) total += block;

    const std::scoped_lock lock(sums_->mutex);
    level.rows[row] = total;
    level.rows_seen += rows;
    level.border_lit |= border_lit;
    if (!top) continue;
    const auto texels = sums_->drawn_back.row(row / scale);
    for (std::size_t x = 0; x < blocks.size(); ++x) texels[x] += blocks[x] * (1.0F / square(scale));
  }
}

CheckResult Checker::finish(const CheckLimits& limits) {
  const Source& source = sums_->source;
  const Rgba target = mean(source.light);
  CheckResult result{.source_light = {target[0], target[1], target[2], target[3]}};
  for (const LevelSums& level : sums_->levels) {
    if (level.rows_seen != level.size.height) {
      throw Error("the level of " + describe(level.size) + " texels was not measured whole");
    }
    result.levels.push_back(judge(level, source, target, limits.tolerance));
    result.light_passed &= result.levels.back().light_passed;
    result.border_passed &= result.levels.back().border_passed;
  }
  result.drawn_back = std::move(sums_->drawn_back);
  if (source.alpha == AlphaMode::opaque) {
    for (Rgba& texel : result.drawn_back.values()) texel[alpha_channel] = 1;
  }
  result.unlikeness = unlikeness(source, result.drawn_back);
  result.likeness_passed = result.unlikeness <= limits.likeness;
  return result;
}

}  // namespace sunbake
