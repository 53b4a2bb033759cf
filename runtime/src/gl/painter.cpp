#include "gl/painter.hpp"

#include <algorithm>
#include <cstddef>

namespace sunbake::runtime::gl {
namespace {

// OpenGL takes an offset into a buffer as a pointer.
const void* offset(std::size_t bytes) {
  return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}

GLenum gl_primitive(Primitive primitive) {
  if (primitive == Primitive::points) return GL_POINTS;
  return primitive == Primitive::lines ? GL_LINES : GL_TRIANGLES;
}

// Only an opaque draw changes the frame's alpha.
void set_blend(Blend blend) {
  set_enabled(GL_BLEND, blend != Blend::opaque);
  glBlendFuncSeparate(blend == Blend::add_alpha ? GL_SRC_ALPHA : GL_ONE,
                      blend == Blend::add_linear ? GL_ZERO : GL_ONE, GL_ZERO, GL_ONE);
  glDepthMask(blend == Blend::opaque ? GL_TRUE : GL_FALSE);
}

template <typename T>
void fill(GLenum binding, std::span<const T> values) {
  glBufferData(binding, static_cast<GLsizeiptr>(values.size_bytes()), values.data(),
               GL_STREAM_DRAW);
}

}  // namespace

Painter::Painter(Textures& textures) : textures_(textures) {
  glBindVertexArray(vertex_array_.name());
  glBindBuffer(GL_ARRAY_BUFFER, vertices_.name());
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.name());
  const auto attribute = [](GLuint location, GLint floats, std::size_t start) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, sizeof(Vertex), offset(start));
  };
  static_assert(offsetof(Vertex, alpha) == offsetof(Vertex, colour) + 3 * sizeof(float));
  attribute(0, 3, offsetof(Vertex, position));
  attribute(1, 2, offsetof(Vertex, uv));
  attribute(2, 4, offsetof(Vertex, colour));
}

void Painter::upload(const DrawList& list) {
  glBindVertexArray(vertex_array_.name());
  glBindBuffer(GL_ARRAY_BUFFER, vertices_.name());
  fill(GL_ARRAY_BUFFER, std::span(list.vertices));
  fill(GL_ELEMENT_ARRAY_BUFFER, std::span(list.indices));
}

void Painter::paint(const DrawList& list, Layer layer, Pass pass) {
  glBindVertexArray(vertex_array_.name());
  set_enabled(GL_DEPTH_TEST, layer == Layer::world);
  // Elsewhere there are no edges to smooth, and a star must stay one pixel.
  set_enabled(GL_MULTISAMPLE, layer == Layer::world);
  for (const Draw& draw : list.draws) {
    const Pass its_pass = draw.blend == Blend::opaque ? Pass::opaque : Pass::blended;
    if (draw.layer == layer && (pass == Pass::both || pass == its_pass)) paint(list, draw);
  }
}

void Painter::compile(const SurfaceFunction& function) {
  programs_.get({.over_frame = true}, &function);
}

void Painter::paint(const DrawList& list, const Draw& draw) {
  const Surface* surface = draw.surface ? &list.surfaces.at(*draw.surface) : nullptr;
  Features features{
      .magnify = draw.magnify, .flat = draw.flat, .over_frame = draw.blend == Blend::add_linear};
  features.sunlit = surface != nullptr && !features.over_frame && list.mode == Mode::enhanced;
  if (features.over_frame) copy_frame();
  if (!draw.texture.empty()) {
    const TextureInfo& info = textures_.bind(draw, list.mode);
    features.textured = true;
    features.straight_alpha = info.alpha == AlphaMode::straight;
    features.linear_texels =
        info.pixel == PixelFormat::rgba16f && info.colour_space == ColourSpace::srgb;
  }

  const DrawProgram& program =
      programs_.get(features, surface != nullptr ? surface->function : nullptr);
  program.use(list.projection, draw.space);
  if (surface != nullptr) program.set_surface(*surface);
  set_blend(draw.blend);
  glDrawElements(gl_primitive(draw.primitive), static_cast<GLsizei>(draw.index_count),
                 GL_UNSIGNED_INT, offset(draw.first_index * sizeof(std::uint32_t)));
}

// No blend function can add in linear light to a gamma-encoded frame, so the shader reads a copy.
void Painter::copy_frame() {
  std::array<GLint, 4> viewport{};
  glGetIntegerv(GL_VIEWPORT, viewport.data());
  const Size reach{std::max(1, viewport[0] + viewport[2]), std::max(1, viewport[1] + viewport[3])};
  frame_so_far_.take(integer(GL_DRAW_FRAMEBUFFER_BINDING), reach, GL_RGBA16F);
}

}  // namespace sunbake::runtime::gl
