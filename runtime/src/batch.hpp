// Appends geometry to a DrawList.
#pragma once

#include <array>
#include <cstdint>

#include "sunbake/runtime/draw_list.hpp"

namespace sunbake::runtime {

inline Vertex make_vertex(Vec3 position, Rgb colour, Vec2 uv = {}, double alpha = 1) {
  const auto single = [](double value) { return static_cast<float>(value); };
  return {{single(position.x), single(position.y), single(position.z)},
          {single(uv.x), single(uv.y)},
          colour,
          single(alpha)};
}

inline Vec3 position_of(const Vertex& vertex) {
  return {vertex.position[0], vertex.position[1], vertex.position[2]};
}

/// The filter that a mode gives to all but the nebula.
constexpr Magnify usual_magnify(Mode mode) {
  return mode == Mode::enhanced ? Magnify::catmull_rom : Magnify::bilinear;
}

/// Geometry that shares one state. Its indices count from its own first vertex. It joins the draw
/// before it when their states match, and leaves none if it stays empty.
class Batch {
 public:
  Batch(DrawList& list, const Draw& state);
  ~Batch();
  Batch(const Batch&) = delete;
  Batch& operator=(const Batch&) = delete;

  void vertex(const Vertex& vertex) { list_.vertices.push_back(vertex); }
  void index(std::uint32_t index) { list_.indices.push_back(first_vertex_ + index); }
  void triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    index(a);
    index(b);
    index(c);
  }

  /// A vertex that only one primitive uses.
  void unshared(const Vertex& only) {
    index(vertex_count());
    vertex(only);
  }

  /// The whole texture on a parallelogram; `right` and `down` run from its centre to its edges.
  void quad(Vec3 centre, Vec3 right, Vec3 down, Rgb colour);

  std::uint32_t vertex_count() const {
    return static_cast<std::uint32_t>(list_.vertices.size()) - first_vertex_;
  }

 private:
  DrawList& list_;
  std::uint32_t first_vertex_;
};

}  // namespace sunbake::runtime
