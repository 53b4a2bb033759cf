// Textures whose alpha a game tests, and does not blend: a texel is there, or it is not.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pipeline/records/bake_record.hpp"
#include "sunbake/bake.hpp"

namespace sunbake::pipeline {

/// Moves the outline of a drawing's levels, so that each covers as much as it should.
class Cutout {
 public:
  /// Whether a bake with this record needs one.
  static bool is_needed(const BakeRecord& record);

  /// Draws the model once, to learn each level's alphas.
  Cutout(const BakeRecord& record, const Model& model, DrawOptions drawing);

  /// The strip as the file holds it, in these buffers. It must have its unrounded texels.
  Strip cut(const Strip& strip, std::vector<Rgba8>& rounded, std::vector<Rgba>& unrounded) const;

 private:
  std::optional<Rgba8> key_;
  float test_ = 0;
  std::vector<float> outlines_;  ///< For each level: the drawn alpha from which a texel is there.
};

/// Makes the key's texels transparent, as the game does.
void clear_key(const ColourKey& key, std::span<Rgba8> texels);

/// The same on every level of an `rgba8` texture.
void clear_key(const ColourKey& key, Texture& texture);

/// Whether the mips of a source were made to keep the share of texels that pass a half.
bool mips_keep_coverage(const Texture& source);

/// Why the mips do not keep their share of texels that pass the test; or nothing.
std::string coverage_failure(const Texture& texture, float test);

}  // namespace sunbake::pipeline
