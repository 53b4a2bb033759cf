// The original beside the edit, with the controls for how both are seen.
#pragma once

#include "cli/view/edit/bench.hpp"

namespace sunbake::view {

class Preview {
 public:
  /// Fills the current ImGui window, and draws the pictures into the bound framebuffer, under it.
  void show(Bench& bench);

 private:
  void show_controls(const Bench& bench);
  void draw(const Exhibit& exhibit, const Rect& viewport, const Sun& sun) const;

  bool alone_ = true;
  int ground_ = 0;
  float exposure_ = 1;
  Sun sun_{.place = {0.3, 0.3}};
};

}  // namespace sunbake::view
