// The sliders for one drawing of a ring file.
#pragma once

#include "cli/view/edit/widgets.hpp"

namespace sunbake::view {

class RingControls {
 public:
  /// `cell` is ignored if the document has none.
  void show(RingDocument& document, std::size_t cell);

 private:
  void show_layers(Drawing& drawing, AlphaMode alpha);
  void show_stops(Stops& stops, float radius, AlphaMode alpha);

  std::size_t layer_ = 0;  ///< From 1; 0 is the drawing's own rings.
  GradientBar bar_;
};

}  // namespace sunbake::view
