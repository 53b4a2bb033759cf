#include "pipeline/api/view.hpp"

#include "pipeline/api/files.hpp"
#include "pipeline/api/ring_document.hpp"
#include "pipeline/calls/run.hpp"
#include "pipeline/steps/redraw.hpp"
#include "text/errors.hpp"

namespace sunbake::pipeline {
namespace {

namespace fs = std::filesystem;

struct TextureMaker : RowObserver {
  explicit TextureMaker(const TextureInfo& info) : texture{info} {
    for (int level = 0; level < info.levels; ++level)
      texture.levels.emplace_back(byte_count(level_size(info.size, level), info.pixel));
  }

  void add(int level, int first_row, const EncodedRows& rows) override {
    const std::size_t start = byte_count({rows.size.width, first_row}, rows.pixel);
    std::ranges::copy(rows.bytes, texture.levels[level].data() + start);
  }

  Texture texture;
};

}  // namespace

Texture bake_in_memory(const fs::path& source, const Settings& settings) try {
  Texture texture;
  for_each_plan({source, texture_name(source), settings, 0}, {}, [&](Plan plan) {
    if (!texture.levels.empty()) return;
    const Draft draft = redraw(plan, {.observe = [](const TextureInfo& info) {
                                 return std::make_unique<TextureMaker>(info);
                               }});
    texture = std::move(static_cast<TextureMaker&>(*draft.observer).texture);
  });
  return texture;
} catch (const Error&) {
  throw Error(describe_exception(source));
}

TextureInfo describe_file(const fs::path& file) {
  return is_ring_file(file) ? TextureInfo{.size = read_ring_document(file).whole.size}
                            : read_texture(file).info;
}

void claim_screenshots(std::span<const fs::path> files, std::string_view flag,
                       std::span<const fs::path> inputs, bool overwrite) {
  std::vector<Claim> claims;
  for (const fs::path& file : files) claims.push_back({file, flag, Kind::screenshot, overwrite});
  refuse_losses(claims, inputs);
  remove_abandoned(claims);
}

void write_screenshot(const fs::path& file, const Grid<Rgba8>& pixels) {
  write_file(file, encode_png(pixels, AlphaMode::opaque, record_text(Record{Kind::screenshot})));
}

}  // namespace sunbake::pipeline
