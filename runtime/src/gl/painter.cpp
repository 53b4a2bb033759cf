#include "gl/painter.hpp"

#include <cstddef>

#include "gl/host_formats.hpp"

namespace sunbake::runtime::gl {
namespace {

GLenum gl_primitive(Primitive primitive) {
  if (primitive == Primitive::points) return GL_POINTS;
  return primitive == Primitive::lines ? GL_LINES : GL_TRIANGLES;
}

// Only an opaque draw changes the frame's alpha.
void set_blend(Blend blend, const Features& features) {
  const bool times_alpha = blend == Blend::add_alpha && !features.times_alpha;
  GLenum kept = GL_ONE;
  if (blend == Blend::add_linear && !features.linear_output) kept = GL_ZERO;
  if (blend == Blend::screen) kept = GL_ONE_MINUS_SRC_COLOR;
  if (blend == Blend::over) kept = GL_ONE_MINUS_SRC_ALPHA;
  set_enabled(GL_BLEND, blend != Blend::opaque);
  glBlendFuncSeparate(times_alpha ? GL_SRC_ALPHA : GL_ONE, kept, GL_ZERO, GL_ONE);
}

void set_depth(const Draw& draw, HostDepth depth) {
  const bool reversed = depth == HostDepth::reversed;
  const bool background = draw.layer == Layer::background;
  set_enabled(GL_DEPTH_TEST,
              draw.layer == Layer::world || (background && depth != HostDepth::none));
  glDepthFunc(reversed ? GL_GEQUAL : GL_LEQUAL);
  glDepthMask(draw.blend == Blend::opaque && !background ? GL_TRUE : GL_FALSE);
  if (draw.space == Space::screen_and_depth) return glDepthRange(0, 1);
  // A range of no length puts the whole background on the far plane.
  const double farthest = reversed ? 0 : 1;
  glDepthRange(background ? farthest : 1 - farthest, farthest);
}

}  // namespace

Painter::Painter(Textures& textures) : textures_(textures) {
  glBindVertexArray(vertex_array_.name());
  glBindBuffer(GL_ARRAY_BUFFER, vertices_.name());
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.name());
  static_assert(offsetof(Vertex, alpha) == offsetof(Vertex, colour) + 3 * sizeof(float));
  float_attribute(0, 3, sizeof(Vertex), offsetof(Vertex, position));
  float_attribute(1, 2, sizeof(Vertex), offsetof(Vertex, uv));
  float_attribute(2, 4, sizeof(Vertex), offsetof(Vertex, colour));
}

void Painter::upload(const DrawList& list, std::span<const ProbeWeight> weights) {
  glBindVertexArray(vertex_array_.name());
  glBindBuffer(GL_ARRAY_BUFFER, vertices_.name());
  fill(GL_ARRAY_BUFFER, std::span(list.vertices));
  fill(GL_ELEMENT_ARRAY_BUFFER, std::span(list.indices));

  weighted_ = !weights.empty();
  if (!weighted_) {
    glDisableVertexAttribArray(3);
    glDisableVertexAttribArray(4);
    return;
  }
  glBindBuffer(GL_ARRAY_BUFFER, weights_.name());
  fill(GL_ARRAY_BUFFER, weights);
  glEnableVertexAttribArray(3);
  glVertexAttribIPointer(3, 1, GL_INT, sizeof(ProbeWeight), offset(offsetof(ProbeWeight, probe)));
  float_attribute(4, 2, sizeof(ProbeWeight), offsetof(ProbeWeight, hidden));
}

void Painter::paint(const DrawList& list, Layer layer, Pass pass, const Destination& destination) {
  glBindVertexArray(vertex_array_.name());
  // An sRGB attachment then blends in linear light, and no other kind is affected.
  set_enabled(GL_FRAMEBUFFER_SRGB, destination.encoding == Encoding::linear);
  // Elsewhere there are no edges to smooth, and a star must stay one pixel.
  set_enabled(GL_MULTISAMPLE, layer == Layer::world);
  for (const Draw& draw : list.draws) {
    const Pass its_pass = draw.blend == Blend::opaque ? Pass::opaque : Pass::blended;
    if (draw.layer == layer && (pass == Pass::both || pass == its_pass)) {
      paint(list, draw, destination);
    }
  }
}

void Painter::compile(const SurfaceFunction& function) {
  programs_.get({.over_frame = true}, &function);
}

void Painter::paint(const DrawList& list, const Draw& draw, const Destination& destination) {
  const Surface* surface = draw.surface ? &list.surfaces.at(*draw.surface) : nullptr;
  Features features{
      .magnify = draw.magnify, .flat = draw.flat, .over_frame = draw.blend == Blend::add_linear};
  features.sunlit = surface != nullptr && !features.over_frame && list.mode == Mode::enhanced;
  features.linear_output = destination.encoding == Encoding::linear;
  features.times_alpha = features.linear_output && draw.blend == Blend::add_alpha;
  features.covers = draw.blend == Blend::over;
  features.clamped = draw.blend == Blend::screen;
  features.depth_given = draw.space == Space::screen_and_depth;
  features.weighted = weighted_;
  if (features.over_frame && !features.linear_output) copy_frame();
  if (!draw.texture.empty()) {
    const TextureInfo& info = textures_.bind(draw, list.mode);
    features.textured = true;
    features.straight_alpha =
        info.alpha == AlphaMode::straight || (features.covers && info.alpha == AlphaMode::separate);
    features.linear_texels =
        info.pixel == PixelFormat::rgba16f && info.colour_space == ColourSpace::srgb;
  }

  const DrawProgram& program =
      programs_.get(features, surface != nullptr ? surface->function : nullptr);
  program.use(list.projection, draw.space);
  if (surface != nullptr) program.set_surface(*surface);
  set_blend(draw.blend, features);
  set_depth(draw, destination.depth);
  glDrawElements(gl_primitive(draw.primitive), static_cast<GLsizei>(draw.index_count),
                 GL_UNSIGNED_INT, offset(draw.first_index * sizeof(std::uint32_t)));
}

// No blend function can add in linear light to a gamma-encoded frame, so the shader reads a copy.
void Painter::copy_frame() {
  const GLuint host = integer(GL_DRAW_FRAMEBUFFER_BINDING);
  const Size size = reach_of(current_viewport());
  if (integer(GL_SAMPLE_BUFFERS) == 0) return frame_so_far_.take(host, size, GL_RGBA16F);
  resolved_.take(host, size, colour_format());
  frame_so_far_.take(resolved_.framebuffer(), size, GL_RGBA16F);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, host);
}

}  // namespace sunbake::runtime::gl
