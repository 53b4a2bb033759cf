#include "pipeline/scan/effect_names.hpp"

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "text/case_fold.hpp"

namespace sunbake::pipeline {
namespace {

using Words = std::vector<std::string>;

// Each list is of words between spaces.
constexpr std::string_view interface_folders =
    " menu menus hud icons icon ui gui interface font fonts levelshots maps lightmaps env sky "
    "skies skybox skyboxes crosshairs brushes cursors medals keys ";
constexpr std::string_view interface_names =
    " ico icon hud cursor logo button template conchars radar mini minimap num digit arrow ";
constexpr std::string_view other_maps =
    " norm normal normals nrm nm hm bump gloss spec specular pants shirt height reflect ";
constexpr std::string_view added_maps = " glow luma blend add fx n h s sc si mask alpha emissive ";
constexpr std::string_view effect_folders =
    " particles particle effects effect fx vfx sprites flares weaphits damage decals explosions ";
constexpr auto effect_words = std::to_array<std::string_view>(
    {"flare", "glow",   "spark", "smok",   "fire",      "flam",   "explo",  "boom",     "blast",
     "flash", "muzz",   "beam",  "bolt",   "lightning", "plasma", "puff",   "halo",     "corona",
     "blood", "splash", "trail", "tracer", "steam",     "shock",  "scorch", "particle", "laser"});
constexpr auto surface_words = std::to_array<std::string_view>(
    {"wall",  "floor", "trim", "door",  "metal",  "brick", "stone", "wood",
     "panel", "light", "sign", "grate", "player", "skin",  "model", "weapon",
     "head",  "body",  "base", "tech",  "ceil",   "lamp",  "tile"});

Words words_of(const std::filesystem::path& path) {
  Words words(1);
  for (const char letter : lower_case(path.string())) {
    if (letter >= 'a' && letter <= 'z') {
      words.back() += letter;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (words.size() > 1 && words.back().empty()) words.pop_back();
  return words;
}

bool any_in(std::string_view list, std::span<const std::string> words) {
  return std::ranges::any_of(
      words, [&](const std::string& word) { return list.find(' ' + word + ' ') != list.npos; });
}

bool any_holds(std::span<const std::string_view> parts, const Words& words) {
  return std::ranges::any_of(words, [&](const std::string& word) {
    return std::ranges::any_of(parts,
                               [&](std::string_view part) { return word.find(part) != word.npos; });
  });
}

}  // namespace

std::optional<Look> look_needed(const std::filesystem::path& name, bool has_base) {
  const Words folders = words_of(name.parent_path());
  const Words own = words_of(name.stem());
  const auto last = std::span(own).last(own.size() > 1 ? 1 : 0);
  if (any_in(interface_folders, folders) || any_in(interface_names, own) ||
      own.front().starts_with("crosshair") || any_in(other_maps, last) ||
      (has_base && any_in(added_maps, last)) || name.parent_path().filename() == "2d")
    return std::nullopt;
  if (lower_case(name.extension().string()) == ".spr") return Look::filled;

  const bool lies_with_effects =
      any_in(effect_folders, folders) || any_holds(effect_words, folders);
  if (any_holds(effect_words, own)) {
    if (lies_with_effects) return Look::filled;
    return any_holds(surface_words, own) ? Look::sprite : Look::placed;
  }
  if (lies_with_effects) return Look::placed;
  // The interface's pictures stand on black or on nothing too, and lie loose in such a folder.
  const bool may_be_interface = name.parent_path().filename() == "gfx";
  return may_be_interface || any_holds(surface_words, folders) || any_holds(surface_words, own)
             ? Look::glow
             : Look::sprite;
}

}  // namespace sunbake::pipeline
