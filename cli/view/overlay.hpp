// Text and lines over the picture, as a draw list for the runtime's own renderer.
#pragma once

#include <string_view>

#include "sunbake/runtime/draw_list.hpp"

namespace sunbake::view {

class Overlay {
 public:
  explicit Overlay(Size screen);

  /// Each place is in pixels from the top left. Letters outside ASCII show as question marks.
  void text(runtime::Vec2 place, std::string_view line, runtime::Rgb colour);
  void box(runtime::Vec2 place, runtime::Vec2 size, runtime::Rgb colour);

  double text_width(std::string_view line) const;
  double line_height() const { return 11 * scale_; }

  /// All of it is in the overlay layer.
  const runtime::DrawList& list() const { return list_; }

 private:
  double scale_;  ///< Pixels for each of the font's.
  runtime::DrawList list_;
};

}  // namespace sunbake::view
