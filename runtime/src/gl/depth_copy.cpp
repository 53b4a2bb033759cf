#include "gl/depth_copy.hpp"

namespace sunbake::runtime::gl {
namespace {

/// An attachment goes by one name in the window's framebuffer, and by another in the rest.
struct Attachment {
  GLenum in_window;
  GLenum in_object;

  /// 0 if there is no such attachment.
  GLint property(GLenum name) const {
    const GLenum attachment = integer(GL_DRAW_FRAMEBUFFER_BINDING) == 0 ? in_window : in_object;
    GLint value = GL_NONE;
    glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment,
                                          GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &value);
    if (value == GL_NONE) return 0;
    glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, name, &value);
    return value;
  }
};

constexpr Attachment depth_attachment{GL_DEPTH, GL_DEPTH_ATTACHMENT};

struct DepthFormat {
  GLenum stored;
  GLenum layout;  ///< With `type`, one that glTexImage2D accepts for it.
  GLenum type;
};

// A blit of depth needs the very same format at both ends.
DepthFormat format_of_host() {
  constexpr Attachment stored_with_depth{GL_STENCIL, GL_DEPTH_ATTACHMENT};
  const bool stencil = stored_with_depth.property(GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0;
  if (depth_attachment.property(GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT) {
    if (!stencil) return {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT};
    return {GL_DEPTH32F_STENCIL8, GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV};
  }
  const int bits = depth_attachment.property(GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
  if (bits <= 16) return {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT};
  if (bits > 24) return {GL_DEPTH_COMPONENT32, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT};
  if (!stencil) return {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT};
  return {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8};
}

}  // namespace

bool has_depth() {
  return depth_attachment.property(GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE) > 0;
}

GLuint DepthCopy::take(Size size, const Rect& area) {
  const DepthFormat format = format_of_host();
  const GLuint host = integer(GL_DRAW_FRAMEBUFFER_BINDING);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
  if (size != size_ || format.stored != format_) {
    size_ = {};
    bind(frame_unit, texture_.name(), 0);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format.stored), size.width, size.height, 0,
                 format.layout, format.type, nullptr);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, texture_.name(), 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    require_complete(size);
    size_ = size;
    format_ = format.stored;
  }
  glBindFramebuffer(GL_READ_FRAMEBUFFER, host);
  glBlitFramebuffer(area.x, area.y, area.right(), area.bottom(), area.x, area.y, area.right(),
                    area.bottom(), GL_DEPTH_BUFFER_BIT, GL_NEAREST);
  return texture_.name();
}

}  // namespace sunbake::runtime::gl
