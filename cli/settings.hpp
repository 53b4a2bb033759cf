// How one texture is baked. One table defines the flags, the manifest's keys and what makes a
// bake stale, so the three cannot drift apart.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sunbake/bake.hpp"
#include "sunbake/check.hpp"
#include "sunbake/write.hpp"

namespace sunbake::cli {

struct Settings {
  std::vector<Container> formats{Container::ktx2};  ///< Without repeats.
  std::optional<PixelFormat> pixel;                 ///< Unset: rgba8 wherever the container can.
  std::optional<bool> zstd;                         ///< Unset: on if a level is given.
  std::optional<int> zstd_level;
  bool png_mips = false;

  AnalysisOptions analysis;
  std::optional<AlphaMode> alpha;           ///< Unset: detected.
  std::optional<ColourSpace> colour_space;  ///< Unset: stored, unless a baked file says otherwise.
  bool fade_border = false;
  CheckLimits limits;
};

/// A long flag, and the manifest key of the same name.
struct Setting {
  enum class Type { word, words, integer, number, boolean };

  std::string_view name;
  Type type;
  std::string values;  ///< For the help: "fit|rings|filter", "N".
  std::string_view help;
  /// Takes the value as typed; `words` are joined by commas. Throws Error("expects ...").
  void (*set)(Settings&, std::string_view);
  std::string (*get)(const Settings&);
};

std::span<const Setting> all_settings();

/// Null if there is none of this name.
const Setting* find_setting(std::string_view name);

/// Every setting as NAME=VALUE. Settings that bake differently give different text.
std::string settings_text(const Settings& settings);

/// Throws Error for a setting that none of the formats can honour.
void check_combination(const Settings& settings);

/// The pixel format that a container gets.
PixelFormat pixel_format(const Settings& settings, Container container);

WriteOptions write_options(const Settings& settings);

/// The spellings that flags, manifests and JSON use.
std::string_view name_of(Method method);
std::string_view name_of(Detail detail);
std::string_view name_of(AlphaMode alpha);  ///< `opaque` is "ignore".
std::string_view name_of(ColourSpace colour_space);
std::string_view name_of(PixelFormat pixel);

}  // namespace sunbake::cli
