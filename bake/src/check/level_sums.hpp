// What the check keeps of one level as its rows go by.
#pragma once

#include <mutex>
#include <span>

#include "model/cells.hpp"
#include "numeric/pictures.hpp"
#include "numeric/planes.hpp"
#include "sunbake/check.hpp"

namespace sunbake::baking {

/// Rows may come in any order, from any thread, and the sums do not depend on that.
class LevelSums {
 public:
  /// `held` indexes the source's cells whose own light is judged. Each is whole texels here.
  LevelSums(const Source& source, Size size, std::span<const int> held = {});

  /// `rows` have four planes of light.
  void add(int first_row, std::span<const Planes> rows);
  bool complete() const { return rows_seen_ == size_.height; }
  /// Where a border may have been kept.
  std::vector<Rect> frames() const;
  Size size() const { return size_; }

  /// `cell_light` is that of each of the source's cells. A cell is allowed `cell_leeway` times the
  /// error that a picture of its size is. `grain` is the grain_of() its pixel format.
  LevelResult judge(const Rgba& light, double tolerance, std::span<const Rgba> cell_light = {},
                    double cell_leeway = 1, const Rgba& grain = Rgba::all(1)) const;

 private:
  /// The whole level, or a cell of it.
  struct Region {
    Rect rect;
    int cell = -1;
    bool must_be_black = false;  ///< Its outermost texels.
    bool border_lit = false;
    std::vector<ColourSum> runs;  ///< Each run of rows under its first.
  };
  void add_to(Region& region, int first_row, std::span<const Planes> rows);
  /// A level that is smaller than the source has no texels to spare for a border.
  bool has_room() const;

  const Source& source_;
  Size size_;
  std::mutex mutex_;
  int rows_seen_ = 0;
  std::vector<Region> regions_;
  CellRows region_rows_;
};

}  // namespace sunbake::baking
