// One table defines the flags, the manifest's keys and what makes a bake stale, so the three
// cannot drift apart.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sunbake/pipeline/settings.hpp"

namespace sunbake::pipeline {

/// The commands that take some of the settings. `bake` and manifests take them all.
enum class Command { check, inspect, report };

/// A long flag, and the manifest key of the same name.
struct Setting {
  enum class Type { word, words, integer, number_or_auto, number, boolean };

  std::string_view name;
  Type type;
  std::string values;  ///< For the help: "fit|rings|filter", "N".
  std::string_view help;
  /// Takes the value as typed; `words` are joined by commas. Throws Error("expects ...").
  void (*set)(Settings&, std::string_view);
  std::string (*get)(const Settings&);
  std::vector<Command> also_for;
};

std::span<const Setting> all_settings();

/// One of them, which must exist.
const Setting& setting_named(std::string_view name);

/// What `--for ENGINE` stands for. docs/reference/engines.md gives the reason for each flag.
struct Preset {
  struct Flag {
    std::string_view name;            ///< Of a Setting.
    std::string_view value = "true";  ///< As it would be typed.
  };

  std::string_view name;
  std::vector<Flag> flags;

  std::vector<Container> containers;  ///< That the engine loads. Empty for any.
  std::vector<PixelFormat> pixels;    ///< Likewise.
  int largest_side = max_output_side;
  bool legacy_dds = false;           ///< It needs the header of Direct3D 9, where there is one.
  bool names_premultiplied = false;  ///< And takes DXT2 and DXT4.
  bool mips_need_pow2 = false;
  bool flips_all_but_bc7 = false;  ///< It turns a DDS over as it imports it.
  bool tga_bottom_up = false;      ///< It ignores the flag that says otherwise.
  bool prefers_tga = false;        ///< It loads a TGA in place of any other file of that name.

  /// How it names the replacement of a sprite's frame.
  enum class SpriteNames { numbered, darkplaces, xash } sprite_names = SpriteNames::numbered;
  bool replaces_only_sprites = false;  ///< And takes them as loose files.
  bool has_arbitrary_mips = false;     ///< Levels that differ on purpose, each with its own dump.
};

std::span<const Preset> all_presets();

/// One that demands nothing, if the settings name no engine.
const Preset& preset_of(const Settings& settings);

/// Each throws Error for what the settings' engine cannot load.
void check_loadable(const Settings& settings, Container container);
void check_loadable(const Settings& settings, PixelFormat pixel);
void check_loadable(const Settings& settings);

/// "256M", "1.5G" or "512MiB", in bytes. Throws Error("expects ...").
std::uint64_t parse_bytes(std::string_view text);

/// Every setting as NAME=VALUE. Settings that bake differently give different text.
std::string settings_text(const Settings& settings);

/// Throws Error for a setting that none of the formats can honour.
void check_combination(const Settings& settings);

WriteOptions write_options(const Settings& settings);

/// The spellings that flags, manifests and JSON use.
std::string_view name_of(Method method);
std::string_view name_of(Detail detail);
std::string_view name_of(AlphaMode alpha);  ///< `opaque` is "ignore".
std::string_view name_of(ColourSpace colour_space);
std::string_view name_of(PixelFormat pixel);
std::string_view name_of(Wrap wrap);

}  // namespace sunbake::pipeline
