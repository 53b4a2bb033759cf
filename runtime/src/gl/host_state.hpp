// Borrows the host's OpenGL context, and gives it back as it was.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "gl/object.hpp"
#include "sunbake/runtime/draw_list.hpp"

namespace sunbake::runtime::gl {

/// Throws Error unless the current context is of OpenGL 3.3 or later.
void require_context();

/// Records all the state that the renderer changes, and restores it when it goes out of scope.
class HostState {
 public:
  HostState();
  ~HostState();
  HostState(const HostState&) = delete;
  HostState& operator=(const HostState&) = delete;

  /// Clears away whatever in the host's state would change our draws or uploads. The framebuffer,
  /// the viewport and the scissor stay. Only the first colour attachment is left open to writes.
  static void neutralise();

  /// Puts back the host's framebuffer, viewport and scissor.
  void restore_destination() const;

  /// What HostDepth::automatic means, by the host's depth test.
  HostDepth depth_in_use() const;

 private:
  /// What each colour attachment has for itself.
  struct Attachment {
    bool blends = false;
    std::array<GLboolean, 4> mask{};
    std::array<GLint, 6> blend{};  ///< Two equations, then four factors.
  };
  struct Viewport {
    std::array<GLfloat, 4> box{};
    std::array<GLdouble, 2> depth_range{};
    bool scissors = false;
  };

  void record_attachments();
  void record_viewports();
  void restore_attachments() const;

  /// Those that the current context has.
  static std::span<const GLenum> switches();

  static constexpr std::size_t core_switches = 24;  // The rest are the compatibility profile's.
  static constexpr std::array<GLenum, core_switches + 4> all_switches{
      GL_CLIP_DISTANCE0,      GL_CLIP_DISTANCE1,     GL_CLIP_DISTANCE2,
      GL_CLIP_DISTANCE3,      GL_CLIP_DISTANCE4,     GL_CLIP_DISTANCE5,
      GL_CLIP_DISTANCE6,      GL_CLIP_DISTANCE7,     GL_COLOR_LOGIC_OP,
      GL_CULL_FACE,           GL_DEPTH_CLAMP,        GL_DEPTH_TEST,
      GL_FRAMEBUFFER_SRGB,    GL_LINE_SMOOTH,        GL_MULTISAMPLE,
      GL_POLYGON_OFFSET_FILL, GL_POLYGON_SMOOTH,     GL_PRIMITIVE_RESTART,
      GL_PROGRAM_POINT_SIZE,  GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE,
      GL_SAMPLE_COVERAGE,     GL_SAMPLE_MASK,        GL_STENCIL_TEST,
      GL_ALPHA_TEST,          GL_LINE_STIPPLE,       GL_POINT_SMOOTH,
      GL_POLYGON_STIPPLE};
  static constexpr std::array<GLenum, 10> packing{
      GL_PACK_ALIGNMENT,   GL_PACK_ROW_LENGTH,  GL_PACK_SKIP_PIXELS,  GL_PACK_SKIP_ROWS,
      GL_PACK_SWAP_BYTES,  GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS,
      GL_UNPACK_SKIP_ROWS, GL_UNPACK_SWAP_BYTES};
  static constexpr int most_indexed = 16;  // attachments or viewports; no driver has more

  bool has_indexed_blend_ = has(40, "GL_ARB_draw_buffers_blend");
  bool has_viewport_array_ = has(41, "GL_ARB_viewport_array");
  int attachment_count_ = std::min(integer(GL_MAX_DRAW_BUFFERS), most_indexed);
  int viewport_count_ = has_viewport_array_ ? std::min(integer(GL_MAX_VIEWPORTS), most_indexed) : 1;
  std::array<Attachment, most_indexed> attachments_;
  std::array<Viewport, most_indexed> viewports_;
  std::optional<std::array<GLint, 2>> clip_control_;  ///< The origin and the depth mode.

  std::span<const GLenum> switches_ = switches();
  std::array<bool, all_switches.size()> switched_on_{};
  std::array<GLint, packing.size()> packing_{};
  std::array<GLint, unit_count> textures_{};
  std::array<GLint, unit_count> samplers_{};
  std::array<GLint, 2> polygon_mode_{};
  GLfloat point_size_ = 1;
  GLfloat line_width_ = 1;

  bool tests_depth_ = glIsEnabled(GL_DEPTH_TEST) == GL_TRUE;
  GLint draw_framebuffer_ = integer(GL_DRAW_FRAMEBUFFER_BINDING);
  GLint read_framebuffer_ = integer(GL_READ_FRAMEBUFFER_BINDING);
  GLint renderbuffer_ = integer(GL_RENDERBUFFER_BINDING);
  GLint program_ = integer(GL_CURRENT_PROGRAM);
  GLint vertex_array_ = integer(GL_VERTEX_ARRAY_BINDING);
  GLint array_buffer_ = integer(GL_ARRAY_BUFFER_BINDING);
  GLint pack_buffer_ = integer(GL_PIXEL_PACK_BUFFER_BINDING);
  GLint unpack_buffer_ = integer(GL_PIXEL_UNPACK_BUFFER_BINDING);
  GLint active_texture_ = integer(GL_ACTIVE_TEXTURE);
  GLint depth_function_ = integer(GL_DEPTH_FUNC);
  GLint depth_mask_ = integer(GL_DEPTH_WRITEMASK);
  GLint provoking_vertex_ = integer(GL_PROVOKING_VERTEX);
};

}  // namespace sunbake::runtime::gl
