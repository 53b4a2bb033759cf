// Model -> strips of every level.
//
// A pass takes one level and the three below it, and works through them in strips, each small
// enough to stay in cache. It keeps the fourth level down, 1/256 of the texels, for the next pass.
#include <cstring>
#include <utility>

#include "draw/hidden_colour.hpp"
#include "draw/mips.hpp"
#include "draw/painter.hpp"
#include "draw/strip_builder.hpp"
#include "model/validate.hpp"
#include "numeric/colour.hpp"
#include "numeric/parallel.hpp"
#include "numeric/pictures.hpp"
#include "numeric/pool.hpp"
#include "sunbake/bake.hpp"

namespace sunbake {
namespace {

using namespace baking;

constexpr int strip_rows = 32;
constexpr int levels_per_pass = 4;  // a strip then has 32, 16, 8 and 4 rows: whole BC7 blocks

/// What all passes share.
struct Job {
  Job(const Model& model, const DrawOptions& draw_options)
      : canvas(model, draw_options.scale),
        options(draw_options),
        levels(texture_info(model, options).levels) {
    if (model.alpha == AlphaMode::straight) {
      hidden_colour = model.hidden_colour.empty() ? carry_colour_outward(draw_back(model, 1))
                                                  : model.hidden_colour;
    }
    for (int level = 0; level + 1 < levels; ++level) {
      filters.emplace_back(size(level), model.black_border ? options.scale >> level : 0);
    }
  }

  Size size(int level) const { return level_size(canvas.size(), level); }

  Canvas canvas;
  DrawOptions options;
  int levels;
  Image hidden_colour;
  std::vector<MipFilter> filters;  ///< From each level to the next.
};

struct Pass {
  int first_level = 0;
  int end_level = 0;
  int strips = 1;
  std::vector<Planes> first_rows;  ///< Of `first_level`, unless that is level 0.
};

Pass plan_pass(const Job& job, int first_level, std::vector<Planes> first_rows) {
  if (too_small_to_dither(job.size(first_level))) {
    return {first_level, job.levels, 1, std::move(first_rows)};
  }
  int end = first_level + 1;
  while (end < std::min(job.levels, first_level + levels_per_pass) &&
         !too_small_to_dither(job.size(end))) {
    ++end;
  }
  return {first_level, end, std::max(1, job.size(first_level).height / strip_rows),
          std::move(first_rows)};
}

/// Draws strips of one pass. Asking for a row of the smallest level pulls in the rows above it.
class StripDrawer {
 public:
  StripDrawer(const Job& job, const Pass& pass) : job_(job), pass_(pass) {
    if (pass.first_level == 0) painter_.emplace(job.canvas);
    for (int level = pass.first_level; level <= last_level(); ++level) {
      recent_.emplace_back().rows.fill(Planes(job.size(level).width, job.canvas.channels()));
      if (level < pass.end_level) {
        builders_.emplace_back(job.canvas.model(), job.hidden_colour, job.options, level);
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
    for (int y = boundary(strip, last_level()); y < boundary(strip + 1, last_level()); ++y) {
      const Planes& smallest = row(last_level(), y);
      if (!kept_rows.empty()) kept_rows[y] = smallest;
    }
    for (const StripBuilder& builder : builders_) sink(builder.strip());
  }

 private:
  /// A row of an odd level needs three of the level above.
  struct RecentRows {
    std::array<Planes, 3> rows;
    std::array<int, 3> index{};
  };

  int last_level() const { return std::min(pass_.end_level, job_.levels - 1); }

  /// The first row of a strip. The last strip takes what is left over.
  int boundary(int strip, int level) const {
    if (strip == pass_.strips) return job_.size(level).height;
    return (strip * strip_rows) >> (level - pass_.first_level);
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
    if (level < pass_.end_level) builders_[depth].add(y, result);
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
          .source_size = model.size};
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
  Source source{.light = draw_back(model, scale),
                .alpha = model.alpha,
                .colour_space = model.colour_space,
                .samples = SampleType::floating,
                .depth = {.bits = {32, 32, 32, 32}}};
  for (const Rgba& texel : source.light.values()) {
    if (model.ceiling > 1) source.peak = std::max(source.peak, brightest_colour(texel));
  }
  if (model.alpha == AlphaMode::straight) {
    source.straight_colour = carry_colour_outward(source.light);
    for (std::size_t i = 0; i < model.size.area(); ++i) {
      source.straight_colour.values()[i][alpha_channel] = source.light.values()[i][alpha_channel];
    }
  }
  source.border_light = brightest_colour(border_peak(source.light));
  return source;
}

}  // namespace sunbake
