// How one texture is baked. Each field is a flag of `sunbake bake`, and a key of the manifest.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sunbake/bake.hpp"
#include "sunbake/check.hpp"
#include "sunbake/write.hpp"

namespace sunbake::pipeline {

/// The colour that stands for "transparent" in a picture without alpha.
struct ColourKey {
  std::optional<std::array<std::uint8_t, 3>> colour;  ///< Unset: that of the top left texel.
};

/// How many output texels lie across each source texel.
struct Scale {
  enum class Rule {
    capped,     ///< `factor`, or less if an output would pass `usual_max_size` or `max_size`.
    exact,      ///< `factor`, as far as `max_size` and `pow2` allow.
    automatic,  ///< The smallest of 1, 2, 4 and 8 that shows all there is.
  };

  Scale() = default;
  Scale(int exactly) : rule(Rule::exact), factor(exactly) {}
  Scale(Rule by) : rule(by) {}
  bool operator==(const Scale&) const = default;

  Rule rule = Rule::capped;
  int factor = default_scale;
};

inline constexpr int usual_max_size = 4096;

/// As AnalysisOptions, before the source is known.
struct AnalysisSettings {
  Method method = Method::fit;
  Detail detail = Detail::automatic;
  Scale scale;
  Enlarge enlarge = Enlarge::learned;
  float strength = 1;
};

struct Settings {
  /// Without repeats. Empty: each source's own extension, container, pixel format and row order.
  std::vector<Container> formats{Container::ktx2};
  /// Unset: rgba8, unless the source has more that the container can hold.
  std::optional<PixelFormat> pixel;
  std::optional<bool> zstd;       ///< For KTX2. Unset: on if a level is given.
  std::optional<int> zstd_level;  ///< 1 to `max_zstd_level`.
  bool png_mips = false;          ///< Also write NAME.mip1.png and so on.

  AnalysisSettings analysis;
  std::optional<AlphaMode> alpha;           ///< Unset: detected.
  std::optional<ColourSpace> colour_space;  ///< Unset: as the pixel formats say, or else stored.
  bool fade_border = false;                 ///< Bring the source's lit border down to black first.
  CheckLimits limits;
  std::optional<Wrap> wrap_x;  ///< Unset: `repeat` if the source clearly tiles, or else `clamp`.
  std::optional<Wrap> wrap_y;
  std::optional<Size> grid;  ///< A sheet's columns and rows; 1 x 1 is one picture. Unset: found.
  std::optional<ColourKey> colour_key;

  std::optional<int> max_size;      ///< Of an output's longer side, in texels.
  bool pow2 = false;                ///< Both sides are powers of two.
  bool flip = false;                ///< The picture is stored upside down.
  std::string suffix;               ///< Follows NAME in an output's name.
  std::string mip_suffix = ".mip";  ///< Between that and the level, for `png_mips`.

  /// Patterns for the files of a folder or an archive. No `include` means all of them.
  std::vector<std::string> include;
  std::vector<std::string> exclude;

  /// Set by settings_for(). The outputs are then written as that engine needs them, or refused.
  std::string engine;

  bool overwrite = false;  ///< Replace files that sunbake did not write.

  /// With no `colour_key` and no `formats`: a ground of a usual key's colour is taken for the key.
  bool find_colour_key = true;
  /// Mips keep the share of texels whose alpha passes this, 0 to 1, and not their light. 0 is
  /// never. Unset: a half, if the source's own mips do.
  std::optional<float> keep_coverage;

  /// Unless empty, a folder of another upscaler's pictures, to take the fine detail from.
  std::filesystem::path guide;
  std::vector<std::string> accept;  ///< The codes of warnings that are not to be given.
};

/// What `--for ENGINE` stands for. Throws Error, which lists the engines, for any other name.
Settings settings_for(std::string_view engine);

}  // namespace sunbake::pipeline
