// The formats of the framebuffer that is bound for drawing. A blit of depth, and before OpenGL 4.4
// one that resolves samples, needs the very same format at both ends.
#pragma once

#include "gl/object.hpp"

namespace sunbake::runtime::gl {

struct DepthFormat {
  GLenum stored;
  GLenum layout;  ///< With `type`, one that glTexImage2D accepts for it.
  GLenum type;
};

bool has_depth();
DepthFormat depth_format();

/// Of its first draw buffer.
GLenum colour_format();

}  // namespace sunbake::runtime::gl
