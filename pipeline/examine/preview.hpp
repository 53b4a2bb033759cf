// As many of a bake's texels as a page shows, upright.
#pragma once

#include <span>
#include <vector>

#include "pipeline/api/swatch.hpp"
#include "pipeline/examine/change.hpp"
#include "pipeline/examine/spots.hpp"
#include "pipeline/steps/redraw.hpp"

namespace sunbake::pipeline {

/// Picks a preview out of a bake's rows as they go by.
class PreviewMaker : public RowObserver {
 public:
  /// `source` and `spots` must outlive the maker. They are upright, even if `info.flipped`.
  PreviewMaker(const Source& source, const TextureInfo& info, std::span<const Spot> spots);

  void add(int level, int first_row, const EncodedRows& rows) override;

  /// Call once, after the last row.
  Preview finish();

 private:
  void add_top_row(const Swatch& rows, int index, int y);

  const Source& source_;
  TextureInfo info_;
  std::span<const Spot> spots_;
  ChangeMeter meter_;
  Preview preview_;
};

Preview preview_of(const Source& source, const Texture& texture, std::span<const Spot> spots);

}  // namespace sunbake::pipeline
