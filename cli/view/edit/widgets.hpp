// The editor's own controls. Each gives whether it changed its value.
#pragma once

#include <string>

#include "cli/view/edit/ring_edits.hpp"

namespace sunbake::view {

void heading(const char* text);

/// Shown as it is, whatever it holds, and wrapped.
void paragraph(const std::string& text);

/// A button that stays lit while it is the chosen one.
bool choice_button(const std::string& label, bool is_chosen);

/// Goes on along the line if a button with this label has room there.
void same_line_if_room(const std::string& label);

/// A typed number is held to the range too. It is logarithmic if that spans over two decades.
bool slider(const char* label, float& value, float least, float most, const char* format = "%.2f");
bool slider(const char* label, int& value, int least, int most, const char* format = "%d");

/// A typed colour. One that is brighter than white keeps its gain.
bool colour_picker(const char* label, Rgba& typed, bool has_alpha);

/// How many times brighter than white a typed colour is, and so how wide its burnt-out core.
bool gain_slider(Rgba& typed);

/// Stops by radius. Drag one to move it, click the bar to add one, and right-click one to remove
/// it.
class GradientBar {
 public:
  /// `radius` is the least that the bar spans.
  void show(Stops& stops, float radius, AlphaMode alpha);

  std::size_t chosen = 0;

 private:
  float span_ = 1;
  bool is_dragging_ = false;
};

}  // namespace sunbake::view
