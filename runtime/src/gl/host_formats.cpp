#include "gl/host_formats.hpp"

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

}  // namespace

bool has_depth() {
  return depth_attachment.property(GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE) > 0;
}

DepthFormat depth_format() {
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

GLenum colour_format() {
  const GLenum drawn = integer(GL_DRAW_BUFFER0);
  const Attachment colour{drawn == GL_BACK    ? GL_BACK_LEFT
                          : drawn == GL_FRONT ? GL_FRONT_LEFT
                                              : drawn,
                          drawn};
  const int bits = colour.property(GL_FRAMEBUFFER_ATTACHMENT_GREEN_SIZE);
  const bool has_alpha = colour.property(GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE) > 0;
  const auto either = [&](GLenum with_alpha, GLenum without) {
    return has_alpha ? with_alpha : without;
  };
  if (colour.property(GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT) {
    if (bits == 11) return GL_R11F_G11F_B10F;
    return bits == 16 ? either(GL_RGBA16F, GL_RGB16F) : either(GL_RGBA32F, GL_RGB32F);
  }
  if (colour.property(GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB)
    return either(GL_SRGB8_ALPHA8, GL_SRGB8);
  if (bits == 16) return either(GL_RGBA16, GL_RGB16);
  if (bits == 10) return either(GL_RGB10_A2, GL_RGB10);
  return bits == 6 ? GL_RGB565 : either(GL_RGBA8, GL_RGB8);
}

}  // namespace sunbake::runtime::gl
