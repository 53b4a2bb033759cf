#include "gl/host_state.hpp"

namespace sunbake::runtime::gl {
namespace {

constexpr std::array<GLenum, 6> blend_values{GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA,
                                             GL_BLEND_SRC_RGB,      GL_BLEND_DST_RGB,
                                             GL_BLEND_SRC_ALPHA,    GL_BLEND_DST_ALPHA};

bool has_clip_control() {
  return has(45, "GL_ARB_clip_control");
}

void set_enabled_at(GLenum capability, GLuint index, bool enabled) {
  enabled ? glEnablei(capability, index) : glDisablei(capability, index);
}

}  // namespace

void require_context() {
  if (!epoxy_is_desktop_gl() || epoxy_gl_version() < 33) {
    throw Error("the renderer needs a current context of OpenGL 3.3 or later");
  }
}

std::span<const GLenum> HostState::switches() {
  const bool is_core =
      (integer(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT) == 0;
  return std::span(all_switches).first(is_core ? core_switches : all_switches.size());
}

HostState::HostState() {
  for (std::size_t i = 0; i < switches_.size(); ++i) {
    switched_on_[i] = glIsEnabled(switches_[i]) == GL_TRUE;
  }
  for (std::size_t i = 0; i < packing.size(); ++i) packing_[i] = integer(packing[i]);
  for (GLuint unit = 0; unit < unit_count; ++unit) {
    glActiveTexture(GL_TEXTURE0 + unit);
    textures_[unit] = integer(GL_TEXTURE_BINDING_2D);
    samplers_[unit] = integer(GL_SAMPLER_BINDING);
  }
  record_attachments();
  record_viewports();
  if (has_clip_control()) clip_control_ = {integer(GL_CLIP_ORIGIN), integer(GL_CLIP_DEPTH_MODE)};
  glGetIntegerv(GL_POLYGON_MODE, polygon_mode_.data());
  glGetFloatv(GL_POINT_SIZE, &point_size_);
  glGetFloatv(GL_LINE_WIDTH, &line_width_);
}

HostState::~HostState() {
  for (std::size_t i = 0; i < switches_.size(); ++i) set_enabled(switches_[i], switched_on_[i]);
  for (std::size_t i = 0; i < packing.size(); ++i) glPixelStorei(packing[i], packing_[i]);
  for (GLuint unit = 0; unit < unit_count; ++unit) {
    bind(static_cast<Unit>(unit), textures_[unit], samplers_[unit]);
  }
  glActiveTexture(active_texture_);
  restore_destination();
  glBindFramebuffer(GL_READ_FRAMEBUFFER, read_framebuffer_);
  glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer_);
  glUseProgram(program_);
  glBindVertexArray(vertex_array_);
  glBindBuffer(GL_ARRAY_BUFFER, array_buffer_);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, pack_buffer_);
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, unpack_buffer_);
  glDepthFunc(depth_function_);
  glDepthMask(depth_mask_ != 0 ? GL_TRUE : GL_FALSE);
  glProvokingVertex(provoking_vertex_);
  restore_attachments();
  if (clip_control_) glClipControl((*clip_control_)[0], (*clip_control_)[1]);
  for (int i = 0; i < viewport_count_; ++i) {
    const auto [nearest, farthest] = viewports_[i].depth_range;
    has_viewport_array_ ? glDepthRangeIndexed(i, nearest, farthest)
                        : glDepthRange(nearest, farthest);
  }
  glPolygonMode(GL_FRONT_AND_BACK, polygon_mode_[0]);
  if (switches_.size() > core_switches) glPolygonMode(GL_BACK, polygon_mode_[1]);
  glPointSize(point_size_);
  glLineWidth(line_width_);
}

void HostState::neutralise() {
  for (const GLenum capability : switches()) glDisable(capability);
  glDisable(GL_BLEND);
  for (const GLenum name : packing) {
    glPixelStorei(name, name == GL_PACK_ALIGNMENT || name == GL_UNPACK_ALIGNMENT ? 1 : 0);
  }
  if (has_clip_control()) glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
  glDepthRange(0, 1);
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
  glDepthFunc(GL_LEQUAL);
  glDepthMask(GL_TRUE);
  glProvokingVertex(GL_LAST_VERTEX_CONVENTION);
  glBlendEquation(GL_FUNC_ADD);
  glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
  // The shaders have one output, and what they would leave in other attachments is undefined.
  glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  glColorMaski(0, GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  glPointSize(1);
  glLineWidth(1);
}

void HostState::restore_destination() const {
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, draw_framebuffer_);
  if (!has_viewport_array_) {
    const auto side = [&](int index) { return static_cast<GLint>(viewports_[0].box[index]); };
    glViewport(side(0), side(1), side(2), side(3));
    set_enabled(GL_SCISSOR_TEST, viewports_[0].scissors);
    return;
  }
  for (int i = 0; i < viewport_count_; ++i) {
    glViewportIndexedfv(i, viewports_[i].box.data());
    set_enabled_at(GL_SCISSOR_TEST, i, viewports_[i].scissors);
  }
}

HostDepth HostState::depth_in_use() const {
  if (!tests_depth_) return HostDepth::none;
  const bool greater = depth_function_ == GL_GREATER || depth_function_ == GL_GEQUAL;
  return greater ? HostDepth::reversed : HostDepth::forward;
}

void HostState::record_attachments() {
  for (int i = 0; i < attachment_count_; ++i) {
    auto& [blends, mask, blend] = attachments_[i];
    blends = glIsEnabledi(GL_BLEND, i) == GL_TRUE;
    glGetBooleani_v(GL_COLOR_WRITEMASK, i, mask.data());
    for (std::size_t value = 0; value < blend.size(); ++value) {
      has_indexed_blend_ ? glGetIntegeri_v(blend_values[value], i, &blend[value])
                         : glGetIntegerv(blend_values[value], &blend[value]);
    }
  }
}

void HostState::record_viewports() {
  if (!has_viewport_array_) {
    glGetFloatv(GL_VIEWPORT, viewports_[0].box.data());
    glGetDoublev(GL_DEPTH_RANGE, viewports_[0].depth_range.data());
    viewports_[0].scissors = glIsEnabled(GL_SCISSOR_TEST) == GL_TRUE;
    return;
  }
  for (int i = 0; i < viewport_count_; ++i) {
    glGetFloati_v(GL_VIEWPORT, i, viewports_[i].box.data());
    glGetDoublei_v(GL_DEPTH_RANGE, i, viewports_[i].depth_range.data());
    viewports_[i].scissors = glIsEnabledi(GL_SCISSOR_TEST, i) == GL_TRUE;
  }
}

void HostState::restore_attachments() const {
  for (int i = 0; i < attachment_count_; ++i) {
    const auto& [blends, mask, blend] = attachments_[i];
    set_enabled_at(GL_BLEND, i, blends);
    glColorMaski(i, mask[0], mask[1], mask[2], mask[3]);
    // The first is set for all, which a driver with one state for all needs.
    if (i == 0) {
      glBlendEquationSeparate(blend[0], blend[1]);
      glBlendFuncSeparate(blend[2], blend[3], blend[4], blend[5]);
    } else if (blend != attachments_[0].blend) {
      glBlendEquationSeparatei(i, blend[0], blend[1]);
      glBlendFuncSeparatei(i, blend[2], blend[3], blend[4], blend[5]);
    }
  }
}

}  // namespace sunbake::runtime::gl
