// Off-screen pictures: one to draw a frame in, and one that a shader can read.
#pragma once

#include "gl/object.hpp"
#include "sunbake/image.hpp"

namespace sunbake::runtime::gl {

/// A texture that can be copied into. Each call may change the bound framebuffers and textures.
class FrameCopy {
 public:
  /// Copies `size` pixels from the corner of a framebuffer, resolving its samples, and binds the
  /// copy to `frame_unit`. That framebuffer is left bound for drawing.
  void take(GLuint framebuffer, Size size, GLenum format);

  GLuint framebuffer() const { return framebuffer_.name(); }

 private:
  Framebuffer framebuffer_;
  TextureObject texture_;
  Size size_;
  GLenum format_ = GL_NONE;
};

/// Colour and depth.
class Target {
 public:
  /// Binds it, cleared, with the viewport to match. Throws Error if the GPU cannot make it.
  void begin(Size size, GLenum format, int samples);

  /// Binds it as it is.
  void resume() const;

  /// Binds a copy of its picture to `frame_unit`.
  void resolve() { copy_.take(framebuffer_.name(), size_, format_); }

 private:
  void allocate(Size size, GLenum format, int samples);

  Framebuffer framebuffer_;
  Renderbuffer colour_;
  Renderbuffer depth_;
  FrameCopy copy_;
  Size size_;
  GLenum format_ = GL_NONE;
  int samples_ = 0;
};

}  // namespace sunbake::runtime::gl
