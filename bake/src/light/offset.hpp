// The last step of every method: make the drawn picture's light that of its source.
#pragma once

#include "sunbake/model.hpp"

namespace sunbake::baking {

struct LightGoal {
  Rgba light;              ///< Each channel's mean.
  int scale = 1;           ///< At which it must hold.
  float close_enough = 0;  ///< A channel within this share is left alone, so flat bands stay exact.
  float edge_play = 0;     ///< How far the hard edges may move at a time, in texels.
  /// The share that may stay amiss where gentle means run out. A channel that is white nearly
  /// everywhere has room only along its rim, which force would tint.
  float not_worth_force = 0;
};

/// Sets `model.offset`, to at most `most` in each channel, so that the model has the light.
///
/// An offset, not a gain: the usual error is a faint tail that rounding took from the source, and
/// scaling would take that out of the bright core.
///
/// Where that is not enough, hard edges move instead. Returns false if neither is.
bool restore_light_gently(Model& model, const Image& source, const LightGoal& goal,
                          const Rgba& most);

/// The last resort: an offset of whatever size it takes. It fades so widely that it is a gain, and
/// costs a faint halo no greater share than a bright core.
void restore_light_anyhow(Model& model, const LightGoal& goal);

/// The scale, up to `scale`, from which on the model's light no longer changes.
int measuring_scale(const Model& model, const Image& source, int scale);

}  // namespace sunbake::baking
