// Model -> strips of every level.
//
// A pass takes one level and the three below it, and works through them in strips, each small
// enough to stay in cache. It keeps the fourth level down, 1/256 of the texels, for the next pass.
#include <cstring>
#include <utility>

#include "draw/mips.hpp"
#include "draw/painter.hpp"
#include "draw/strip_builder.hpp"
#include "model/validate.hpp"
#include "numeric/colour.hpp"
#include "numeric/filters.hpp"
#include "numeric/pictures.hpp"
#include "numeric/pool.hpp"
#include "sunbake/bake.hpp"
#include "sunbake/edit.hpp"

namespace sunbake {
namespace {

using namespace baking;

constexpr int least_strip_rows = 32;
constexpr int levels_per_pass = 4;  // a strip then has 32, 16, 8 and 4 rows: whole BC7 blocks

/// Overlapping strips each draw 16 rows twice, so they are as tall as the cache allows.
constexpr int most_strip_rows = 128;
constexpr int most_strip_texels = 1 << 17;

/// What all passes share.
struct Job {
  Job(const Model& model, const DrawOptions& draw_options)
      : canvas(model, draw_options.scale),
        options(draw_options),
        levels(texture_info(model, options).levels) {
    for (int level = 0; level + 1 < levels; ++level) {
      filters.emplace_back(size(level), wide_border(model) * options.scale >> level);
    }
    for (int level = 0; level < levels; ++level) frames.emplace_back(model, size(level));
  }

  /// Whether a strip's first and last rows depend on the rows of its neighbours.
  bool strips_overlap() const {
    const Model& model = canvas.model();
    return (model.alpha == AlphaMode::straight && !model.may_be_added) || !model.cells.empty();
  }

  Size size(int level) const { return level_size(canvas.size(), level); }

  Canvas canvas;
  DrawOptions options;
  int levels;
  std::vector<Frames> frames;
  std::vector<MipFilter> filters;  ///< From each level to the next.
};

struct Pass {
  int first_level = 0;
  int end_level = 0;
  int strips = 1;
  int strip_rows = least_strip_rows;
  std::vector<Planes> first_rows;  ///< Of `first_level`, unless that is level 0.
};

Pass plan_pass(const Job& job, int first_level, std::vector<Planes> first_rows) {
  if (too_small_to_dither(job.size(first_level))) {
    return {first_level, job.levels, 1, least_strip_rows, std::move(first_rows)};
  }
  int end = first_level + 1;
  while (end < std::min(job.levels, first_level + levels_per_pass) &&
         !too_small_to_dither(job.size(end))) {
    ++end;
  }
  const Size size = job.size(first_level);
  int rows = least_strip_rows;
  while (job.strips_overlap() && rows < most_strip_rows && rows * size.width < most_strip_texels)
    rows *= 2;
  return {first_level, end, std::max(1, size.height / rows), rows, std::move(first_rows)};
}

/// Draws strips of one pass. Asking for a row of the smallest level pulls in the rows above it.
class StripDrawer {
 public:
  StripDrawer(const Job& job, const Pass& pass) : job_(job), pass_(pass) {
    if (pass.first_level == 0) painter_.emplace(job.canvas);
    for (int level = pass.first_level; level <= last_level(); ++level) {
      recent_.emplace_back().rows.fill(
          Planes(job.size(level).width, drawn_planes(job.canvas.model().alpha)));
      if (level < pass.end_level) {
        builders_.emplace_back(job.canvas.model(), job.frames[level], job.options, level);
      }
    }
  }

  /// `kept_rows` gets this strip's share of the level after the pass, if there is one.
  void draw(int strip, const StripSink& sink, std::vector<Planes>& kept_rows) {
    for (RecentRows& recent : recent_) recent.index.fill(-1);
    for (int level = pass_.first_level; level < pass_.end_level; ++level) {
      builders_[level - pass_.first_level].start(boundary(strip, level),
                                                 boundary(strip + 1, level));
    }
    const int smallest_built = pass_.end_level - 1;
    if (job_.strips_overlap() && strip > 0)
      row(smallest_built, boundary(strip, smallest_built) - 1);
    for (int y = boundary(strip, last_level()); y < boundary(strip + 1, last_level()); ++y) {
      const Planes& smallest = row(last_level(), y);
      if (!kept_rows.empty()) kept_rows[y] = smallest;
    }
    if (job_.strips_overlap() && strip + 1 < pass_.strips) {
      row(smallest_built, boundary(strip + 1, smallest_built));
    }
    for (std::size_t depth = 0; depth < builders_.size(); ++depth) {
      build_rows_before(max_output_side, depth);
      sink(builders_[depth].strip());
    }
  }

 private:
  /// A row of an odd level needs three of the level above, and a builder looks at three at once.
  struct RecentRows {
    std::array<Planes, 3> rows;
    std::array<int, 3> index{};

    RowWindow around(int y) const {
      const auto or_here = [&](int other) -> const Planes& {
        return rows[(other >= 0 && index[other % 3] == other ? other : y) % 3];
      };
      return {y, or_here(y - 1), rows[y % 3], or_here(y + 1)};
    }
  };

  void build_rows_before(int end, std::size_t depth) {
    StripBuilder& builder = builders_[depth];
    while (builder.wants_row_before(end)) builder.add(recent_[depth].around(builder.next_row()));
  }

  int last_level() const { return std::min(pass_.end_level, job_.levels - 1); }

  /// The first row of a strip. The last strip takes what is left over.
  int boundary(int strip, int level) const {
    if (strip == pass_.strips) return job_.size(level).height;
    return (strip * pass_.strip_rows) >> (level - pass_.first_level);
  }

  const Planes& row(int level, int y) {
    const int depth = level - pass_.first_level;
    Planes& result = recent_[depth].rows[y % 3];
    if (std::exchange(recent_[depth].index[y % 3], y) == y) return result;

    if (depth > 0) {
      const MipFilter& filter = job_.filters[level - 1];
      std::array<const Planes*, 3> above{};
      for (int k = 0; k < filter.row_count(); ++k) above[k] = &row(level - 1, 2 * y + k);
      filter.filter_row(y, above, result);
    } else if (painter_) {
      painter_->paint(y, result);
    } else {
      result = pass_.first_rows[y];
    }
    if (level < pass_.end_level) build_rows_before(y, depth);
    return result;
  }

  const Job& job_;
  const Pass& pass_;
  std::optional<Painter> painter_;
  std::vector<RecentRows> recent_;
  std::vector<StripBuilder> builders_;
};

}  // namespace

TextureInfo texture_info(const Model& model, const DrawOptions& options) {
  const Size size = output_size(model.size, options.scale);
  return {.size = size,
          .levels = options.mips ? full_level_count(size) : 1,
          .colour_space = model.colour_space,
          .alpha = model.alpha,
          .source_size = model.size,
          .cells = rects_of(model.cells)};
}

void draw(const Model& model, const DrawOptions& options, const StripSink& sink) {
  validate(model);
  const Job job(model, options);
  std::vector<Planes> kept_rows;
  for (int level = 0; level < job.levels;) {
    const Pass pass = plan_pass(job, level, std::move(kept_rows));
    level = pass.end_level;
    kept_rows = std::vector<Planes>(level < job.levels ? job.size(level).height : 0);
    Pool<StripDrawer> drawers;
    parallel_for(pass.strips, [&](int strip) {
      drawers.lend([&](StripDrawer& drawer) { drawer.draw(strip, sink, kept_rows); }, job, pass);
    });
  }
}

Texture draw_texture(const Model& model, int scale) {
  Texture texture{texture_info(model, {.scale = scale})};
  for (int level = 0; level < texture.info.levels; ++level) {
    texture.levels.emplace_back(
        byte_count(level_size(texture.info.size, level), PixelFormat::rgba8));
  }
  draw(model, {.scale = scale}, [&](const Strip& strip) {
    const std::size_t offset = byte_count({strip.size.width, strip.first_row}, PixelFormat::rgba8);
    std::memcpy(&texture.levels[strip.level][offset], strip.rounded.data(),
                strip.rounded.size_bytes());
  });
  return texture;
}

Source as_source(const Model& model, int scale) {
  validate(model);
  Source source{.light = downsample(model, scale),
                .alpha = model.alpha,
                .colour_space = model.colour_space,
                .samples = SampleType::floating,
                .depth = {.bits = {32, 32, 32, 32}}};
  if (highest_ceiling(model) > 1) {
    for (const Rgba& texel : source.light.values())
      source.peak = std::max(source.peak, brightest_colour(texel));
  }
  if (model.alpha == AlphaMode::straight) {
    source.straight_colour = tabulate(model.size, [&](int x, int y) {
      const Rgba& light = source.light(x, y);
      const float alpha = light[alpha_channel];
      return with_alpha(light * (1 / std::max(alpha, faintest_alpha)), alpha);
    });
  }
  source.border_light = model.black_border ? 0 : brightest_colour(border_peak(source.light));
  source.wrap = model.wrap;
  source.cells = rects_of(model.cells);
  source.of_model = true;
  return source;
}

}  // namespace sunbake
