// A texture with the depth of the host's framebuffer, which a shader cannot read where it is.
#pragma once

#include "gl/object.hpp"

namespace sunbake::runtime::gl {

class DepthCopy {
 public:
  /// Copies `area` from the framebuffer that is bound for drawing, taking one sample of each pixel,
  /// and returns a texture of `size`. Changes the bound framebuffers and `frame_unit`.
  GLuint take(Size size, const Rect& area);

 private:
  Framebuffer framebuffer_;
  TextureObject texture_;
  Size size_;
  GLenum format_ = GL_NONE;
};

}  // namespace sunbake::runtime::gl
