#include "gl/depth_copy.hpp"

#include "gl/host_formats.hpp"

namespace sunbake::runtime::gl {

GLuint DepthCopy::take(Size size, const Rect& area) {
  const DepthFormat format = depth_format();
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
