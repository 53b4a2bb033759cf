// A picture to draw in without a window, and the reading back of pixels.
#pragma once

#include "sunbake/image.hpp"

namespace sunbake::view {

/// The corner of the framebuffer that is bound for reading, top row first.
Grid<Rgba8> read_pixels(Size size);

/// An 8-bit framebuffer. It is bound, with the viewport to match, for as long as it lives.
class Canvas {
 public:
  explicit Canvas(Size size);
  ~Canvas();
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;

  Grid<Rgba8> pixels() const { return read_pixels(size_); }

 private:
  Size size_;
  unsigned framebuffer_ = 0;
  unsigned colour_ = 0;
};

}  // namespace sunbake::view
