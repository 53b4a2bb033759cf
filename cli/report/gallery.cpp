#include "cli/report/gallery.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "cli/inspect/facts.hpp"
#include "cli/inspect/plot.hpp"
#include "cli/report/pictures.hpp"
#include "pipeline/api/ring_terms.hpp"
#include "pipeline/api/swatch.hpp"

namespace sunbake::cli {
namespace {

using namespace pipeline;

constexpr int always_kept_side = 96;
constexpr int difference_gain = 8;

std::size_t weight_of(const Json& picture) {
  return picture.at("url").get_ref<const std::string&>().size();
}

/// A picture and the source texels that it covers.
Json patch_of(const Rect& area, Json picture) {
  return {{"area", json_of(area)}, {"picture", std::move(picture)}};
}

Image cropped(const Image& image, const Rect& area) {
  Image part(area.size);
  for (int y = 0; y < part.height(); ++y)
    std::copy_n(&image(area.x, area.y + y), part.width(), &part(0, y));
  return part;
}

/// The whole source and, if that had to be reduced, its spots as they are.
Json source_patches(const Proof& proof, std::size_t budget) {
  const Source& source = proof.findings.source;
  const auto picture = [&](const Image& light) {
    return picture_of(swatch_of(light, source, source.samples != SampleType::uint8), source.alpha);
  };
  const Image& texels = proof.own_texels.empty() ? source.light : proof.own_texels;
  const Size size = texels.size();
  const auto reduced = [&](int side) {
    return picture(box_filter(texels, with_longer_side(size, side)));
  };
  int side = std::min(longer_side(size), max_preview_side);
  Json whole = reduced(side);
  while (weight_of(whole) > budget && side > always_kept_side) whole = reduced(side /= 2);

  Json patches = Json::array({patch_of({0, 0, source.light.size()}, std::move(whole))});
  if (side == longer_side(size) || !proof.own_texels.empty()) return patches;
  for (const Spot& spot : proof.spots)
    patches.push_back(patch_of(spot.area, picture(cropped(source.light, spot.area))));
  return patches;
}

/// Each level's size, with its picture unless that is too large.
Json levels_of(const Proof& proof, std::size_t budget) {
  const std::vector<Swatch>& held = proof.preview.levels;
  Json levels(held.size(), nullptr);
  std::size_t spent = 0;
  for (int level = static_cast<int>(held.size()) - 1; level >= 0; --level) {
    levels[level] = {{"size", json_of(level_size(proof.preview.size, level))},
                     {"picture", nullptr}};
    const bool is_optional = longer_side(held[level].size) > always_kept_side;
    // A level weighs more than all below it, so one that cannot fit is not even encoded.
    if (held[level].empty() || (is_optional && spent > budget / 2)) continue;
    Json picture = picture_of(held[level], proof.findings.source.alpha);
    spent += weight_of(picture);
    if (!is_optional || spent <= budget) levels[level]["picture"] = std::move(picture);
  }
  return levels;
}

/// The bake drawn back, less the source, about mid grey. Shrinking keeps each block's worst.
Json difference_of(const Source& source, const Image& drawn_back, int max_side) {
  const Size size = source.light.size();
  const int step = (longer_side(size) + max_side - 1) / max_side;
  const auto stored = [&](Rgba light) {
    return typed_of(light, AlphaMode::premultiplied, source.colour_space);
  };
  Image worst({(size.width + step - 1) / step, (size.height + step - 1) / step});
  const int channels = channel_count(source.alpha);
  double squares = 0;
  float largest = 0;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const Rgba difference = stored(drawn_back(x, y)) - stored(source.light(x, y));
      for (int c = 0; c < channels; ++c) {
        // Alpha shows in all three.
        for (float& kept :
             std::span(worst(x / step, y / step).channels).subspan(c % 3, c < 3 ? 1 : 3)) {
          if (std::abs(difference[c]) > std::abs(kept)) kept = difference[c];
        }
        squares += difference[c] * difference[c];
        largest = std::max(largest, std::abs(difference[c]));
      }
    }
  }
  Grid<Rgba8> texels(worst.size());
  std::ranges::transform(worst.values(), texels.values().begin(), [](Rgba difference) {
    return to_bytes(Rgba::all(128) + difference * difference_gain);
  });
  return {{"url", png_url(encode_png(texels, AlphaMode::opaque))},
          {"gain", difference_gain},
          {"rms", std::sqrt(squares / (1.0 * channels * size.area()))},
          {"largest", largest}};
}

bool has_rings(const Model& model) {
  if (model.cells.empty()) return !model.profile.empty();
  return std::ranges::any_of(model.cells, [](const Cell& cell) { return has_rings(cell.model); });
}

int longer_side_of(const Json& level) {
  const Json& size = level.at("size");
  return longer_side({size.at("width").get<int>(), size.at("height").get<int>()});
}

}  // namespace

Json gallery_of(const Proof& proof, std::string_view title, bool analysed, const Room& room) {
  const Source& source = proof.findings.source;
  Json gallery{{"source", source_patches(proof, room.source_bytes)},
               {"levels", levels_of(proof, room.level_bytes)},
               {"worstPatch", json_of(proof.worst_patch)},
               {"difference", difference_of(source, proof.drawn_back, room.difference_side)},
               {"plot", analysed && has_rings(proof.findings.analysis.model)
                            ? Json(plot_profile(proof.findings, title))
                            : Json()}};
  for (const char* list : {"crops", "spots", "cells", "facts"}) gallery[list] = Json::array();
  for (std::size_t i = 0; i < proof.spots.size(); ++i) {
    const auto& [name, area] = proof.spots[i];
    gallery["spots"].push_back({{"name", name}, {"area", json_of(area)}});
    gallery["crops"].push_back(patch_of(area, picture_of(proof.preview.crops[i], source.alpha)));
  }
  for (const Rect& cell : source.cells) gallery["cells"].push_back(json_of(cell));
  for (const Fact& fact : analysed ? facts_of(proof.findings) : std::vector<Fact>())
    gallery["facts"].push_back({{"label", fact.label}, {"lines", fact.lines}});
  return gallery;
}

void drop_needless_crops(Json& gallery) {
  if (!gallery["levels"][0]["picture"].is_null()) gallery["crops"].clear();
}

std::size_t trim_galleries(std::span<Json* const> galleries, std::size_t bytes) {
  std::size_t total = 0;
  std::vector<Json*> pictures;
  for (Json* gallery : galleries) {
    total += gallery->dump(-1, ' ', false, Json::error_handler_t::replace).size();
    for (Json& level : (*gallery)["levels"]) {
      if (!level["picture"].is_null() && longer_side_of(level) > always_kept_side)
        pictures.push_back(&level["picture"]);
    }
  }
  std::ranges::stable_sort(pictures, std::greater{},
                           [](const Json* picture) { return weight_of(*picture); });
  for (auto picture = pictures.begin(); total > bytes && picture != pictures.end(); ++picture) {
    total -= weight_of(**picture);
    **picture = nullptr;
  }
  const auto is_cut = [](const Json& level) {
    return level["picture"].is_null() && longer_side_of(level) <= max_preview_side;
  };
  std::size_t cut = 0;
  for (Json* gallery : galleries) {
    drop_needless_crops(*gallery);
    const Json& levels = (*gallery)["levels"];
    if (std::any_of(levels.begin(), levels.end(), is_cut)) ++cut;
  }
  return cut;
}

}  // namespace sunbake::cli
