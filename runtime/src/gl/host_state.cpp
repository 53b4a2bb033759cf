#include "gl/host_state.hpp"

namespace sunbake::runtime::gl {

HostState::HostState() {
  for (std::size_t i = 0; i < switches.size(); ++i) {
    switched_on_[i] = glIsEnabled(switches[i]) == GL_TRUE;
  }
  for (std::size_t i = 0; i < unpacking.size(); ++i) unpacking_[i] = integer(unpacking[i]);
  for (GLuint unit = 0; unit < unit_count; ++unit) {
    glActiveTexture(GL_TEXTURE0 + unit);
    textures_[unit] = integer(GL_TEXTURE_BINDING_2D);
    samplers_[unit] = integer(GL_SAMPLER_BINDING);
  }
  glGetIntegerv(GL_VIEWPORT, viewport_.data());
  glGetIntegerv(GL_POLYGON_MODE, polygon_mode_.data());
  glGetBooleani_v(GL_COLOR_WRITEMASK, 0, colour_mask_.data());
  glGetFloatv(GL_POINT_SIZE, &point_size_);
  glGetFloatv(GL_LINE_WIDTH, &line_width_);
}

HostState::~HostState() {
  for (std::size_t i = 0; i < switches.size(); ++i) set_enabled(switches[i], switched_on_[i]);
  for (std::size_t i = 0; i < unpacking.size(); ++i) glPixelStorei(unpacking[i], unpacking_[i]);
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
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, unpack_buffer_);
  glDepthFunc(depth_function_);
  glDepthMask(depth_mask_ != 0 ? GL_TRUE : GL_FALSE);
  glProvokingVertex(provoking_vertex_);
  glBlendEquationSeparate(blend_equations_[0], blend_equations_[1]);
  glBlendFuncSeparate(blend_factors_[0], blend_factors_[1], blend_factors_[2], blend_factors_[3]);
  glPolygonMode(GL_FRONT_AND_BACK, polygon_mode_[0]);
  glColorMaski(0, colour_mask_[0], colour_mask_[1], colour_mask_[2], colour_mask_[3]);
  glPointSize(point_size_);
  glLineWidth(line_width_);
}

void HostState::neutralise() {
  for (const GLenum capability : switches) glDisable(capability);
  for (const GLenum name : unpacking) glPixelStorei(name, name == GL_UNPACK_ALIGNMENT ? 1 : 0);
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
  glDepthFunc(GL_LEQUAL);
  glDepthMask(GL_TRUE);
  glProvokingVertex(GL_LAST_VERTEX_CONVENTION);
  glBlendEquation(GL_FUNC_ADD);
  glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
  glColorMaski(0, GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  glPointSize(1);
  glLineWidth(1);
}

void HostState::restore_destination() const {
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, draw_framebuffer_);
  glViewport(viewport_[0], viewport_[1], viewport_[2], viewport_[3]);
  set_enabled(GL_SCISSOR_TEST, scissor_);
}

}  // namespace sunbake::runtime::gl
