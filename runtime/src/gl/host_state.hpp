// Borrows the host's OpenGL context, and gives it back as it was.
#pragma once

#include <array>

#include "gl/object.hpp"

namespace sunbake::runtime::gl {

/// Records all the state that the renderer changes, and restores it when it goes out of scope.
class HostState {
 public:
  HostState();
  ~HostState();
  HostState(const HostState&) = delete;
  HostState& operator=(const HostState&) = delete;

  /// Clears away whatever in the host's state would change our draws or uploads. The framebuffer,
  /// the viewport and the scissor stay.
  static void neutralise();

  /// Puts back the host's framebuffer, viewport and scissor.
  void restore_destination() const;

 private:
  static constexpr std::array<GLenum, 25> switches{GL_BLEND,
                                                   GL_CLIP_DISTANCE0,
                                                   GL_CLIP_DISTANCE1,
                                                   GL_CLIP_DISTANCE2,
                                                   GL_CLIP_DISTANCE3,
                                                   GL_CLIP_DISTANCE4,
                                                   GL_CLIP_DISTANCE5,
                                                   GL_CLIP_DISTANCE6,
                                                   GL_CLIP_DISTANCE7,
                                                   GL_COLOR_LOGIC_OP,
                                                   GL_CULL_FACE,
                                                   GL_DEPTH_CLAMP,
                                                   GL_DEPTH_TEST,
                                                   GL_FRAMEBUFFER_SRGB,
                                                   GL_LINE_SMOOTH,
                                                   GL_MULTISAMPLE,
                                                   GL_POLYGON_OFFSET_FILL,
                                                   GL_POLYGON_SMOOTH,
                                                   GL_PRIMITIVE_RESTART,
                                                   GL_PROGRAM_POINT_SIZE,
                                                   GL_RASTERIZER_DISCARD,
                                                   GL_SAMPLE_ALPHA_TO_COVERAGE,
                                                   GL_SAMPLE_COVERAGE,
                                                   GL_SAMPLE_MASK,
                                                   GL_STENCIL_TEST};
  static constexpr std::array<GLenum, 5> unpacking{GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH,
                                                   GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS,
                                                   GL_UNPACK_SWAP_BYTES};

  std::array<bool, switches.size()> switched_on_{};
  std::array<GLint, unpacking.size()> unpacking_{};
  std::array<GLint, unit_count> textures_{};
  std::array<GLint, unit_count> samplers_{};
  std::array<GLint, 4> viewport_{};
  std::array<GLint, 2> polygon_mode_{};
  std::array<GLboolean, 4> colour_mask_{};
  GLfloat point_size_ = 1;
  GLfloat line_width_ = 1;

  bool scissor_ = glIsEnabled(GL_SCISSOR_TEST) == GL_TRUE;
  GLint draw_framebuffer_ = integer(GL_DRAW_FRAMEBUFFER_BINDING);
  GLint read_framebuffer_ = integer(GL_READ_FRAMEBUFFER_BINDING);
  GLint renderbuffer_ = integer(GL_RENDERBUFFER_BINDING);
  GLint program_ = integer(GL_CURRENT_PROGRAM);
  GLint vertex_array_ = integer(GL_VERTEX_ARRAY_BINDING);
  GLint array_buffer_ = integer(GL_ARRAY_BUFFER_BINDING);
  GLint unpack_buffer_ = integer(GL_PIXEL_UNPACK_BUFFER_BINDING);
  GLint active_texture_ = integer(GL_ACTIVE_TEXTURE);
  GLint depth_function_ = integer(GL_DEPTH_FUNC);
  GLint depth_mask_ = integer(GL_DEPTH_WRITEMASK);
  GLint provoking_vertex_ = integer(GL_PROVOKING_VERTEX);
  std::array<GLint, 2> blend_equations_{integer(GL_BLEND_EQUATION_RGB),
                                        integer(GL_BLEND_EQUATION_ALPHA)};
  std::array<GLint, 4> blend_factors_{integer(GL_BLEND_SRC_RGB), integer(GL_BLEND_DST_RGB),
                                      integer(GL_BLEND_SRC_ALPHA), integer(GL_BLEND_DST_ALPHA)};
};

}  // namespace sunbake::runtime::gl
