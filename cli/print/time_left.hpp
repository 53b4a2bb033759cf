// Guessing how long a run has yet to go.
#pragma once

#include <fmt/core.h>

#include <cmath>
#include <string>

namespace sunbake::cli {

/// "40 s left" or "3 min left", if the rest goes as the first `share_done` did. Empty while there
/// is too little to go by.
inline std::string time_left_text(double seconds_gone, double share_done) {
  constexpr double least_seconds = 2;
  constexpr double least_share = 0.005;
  if (seconds_gone < least_seconds || share_done < least_share || share_done >= 1) return "";
  const double seconds = seconds_gone * (1 - share_done) / share_done;
  if (seconds > 90) return fmt::format("{:.0f} min left", seconds / 60);
  const double step = seconds > 10 ? 5 : 1;  // A finer figure would flicker.
  return fmt::format("{:.0f} s left", step * std::ceil(seconds / step));
}

}  // namespace sunbake::cli
