#include "pipeline/examine/preview.hpp"

#include "pipeline/api/swatch.hpp"
#include "pipeline/sources/flip.hpp"

namespace sunbake::pipeline {
namespace {

constexpr int rows_per_strip = 16;  // A multiple of every block's side.

bool is_shown(Size size) {
  return longer_side(size) <= max_preview_side;
}

/// The light of the texture's last level, upright, at another size.
Image last_level_at(const Source& source, const Texture& texture, Size size) {
  const int level = texture.info.levels - 1;
  Swatch strip;
  const auto rows = [&](int y, std::span<Rgba> row) {
    if (y % rows_per_strip == 0) strip = swatch_of(rows_of(texture, level, y, rows_per_strip));
    read_light(strip, y % rows_per_strip, source, row);
  };
  Image light = box_filter(level_size(texture.info.size, level), rows, size);
  if (texture.info.flipped) flip(light);
  return light;
}

void add_missing_levels(const Source& source, const Texture& texture, Preview& preview) {
  const TextureInfo& info = texture.info;
  Image light;
  for (int level = info.levels; level < full_level_count(info.size); ++level) {
    const Size size = level_size(info.size, level);
    Swatch& added = preview.levels.emplace_back();
    if (!is_shown(size)) continue;
    light = light.empty() ? last_level_at(source, texture, size) : box_filter(light, size);
    added = swatch_of(light, source, traits_of(info.pixel).is_float);
  }
}

}  // namespace

PreviewMaker::PreviewMaker(const Source& source, const TextureInfo& info,
                           std::span<const Spot> spots)
    : source_(source), info_(info), spots_(spots), meter_(source, info.size), preview_{info.size} {
  const bool is_float = traits_of(info.pixel).is_float;
  for (int level = 0; level < info.levels; ++level) {
    const Size size = level_size(info.size, level);
    preview_.levels.emplace_back(is_shown(size) ? size : Size{}, is_float);
  }
  const int scale = info.size.width / source.light.width();
  for (const Spot& spot : spots) {
    const Size size = spot.area.size;
    preview_.crops.emplace_back(Size{size.width * scale, size.height * scale}, is_float);
  }
}

void PreviewMaker::add(int level, int first_row, const EncodedRows& rows) {
  Swatch& kept = preview_.levels[level];
  if (level > 0 && kept.empty()) return;
  const Swatch strip = swatch_of(rows);
  const int last_row = level_size(info_.size, level).height - 1;
  for (int index = 0; index < strip.size.height; ++index) {
    const int y = info_.flipped ? last_row - first_row - index : first_row + index;
    if (!kept.empty()) std::ranges::copy(strip.row(index), kept.row(y).begin());
    if (level == 0) add_top_row(strip, index, y);
  }
}

void PreviewMaker::add_top_row(const Swatch& rows, int index, int y) {
  const int scale = info_.size.width / source_.light.width();
  for (std::size_t i = 0; i < spots_.size(); ++i) {
    const Rect& area = spots_[i].area;
    if (y < area.y * scale || y >= area.bottom() * scale) continue;
    const std::span<std::byte> row = preview_.crops[i].row(y - area.y * scale);
    std::ranges::copy(rows.row(index).subspan(rows.texel_bytes() * area.x * scale, row.size()),
                      row.begin());
  }
  if (!meter_.wants_row(y)) return;
  std::vector<Rgba> light(rows.size.width);
  read_light(rows, index, source_, light);
  meter_.add_row(y, light);
}

Preview PreviewMaker::finish() {
  preview_.change = meter_.change();
  return std::move(preview_);
}

Preview preview_of(const Source& source, const Texture& texture, std::span<const Spot> spots) {
  PreviewMaker maker(source, texture.info, spots);
  for (int level = 0; level < texture.info.levels; ++level) {
    for (int y = 0; y < level_size(texture.info.size, level).height; y += rows_per_strip)
      maker.add(level, y, rows_of(texture, level, y, rows_per_strip));
  }
  Preview preview = maker.finish();
  add_missing_levels(source, texture, preview);
  return preview;
}

}  // namespace sunbake::pipeline
