// Issues a list's draws to the bound framebuffer. The caller looks after the host's state.
#pragma once

#include "gl/draw_programs.hpp"
#include "gl/gpu_textures.hpp"
#include "gl/target.hpp"

namespace sunbake::runtime::gl {

enum class Pass { opaque, blended, both };

class Painter {
 public:
  explicit Painter(Textures& textures);

  void upload(const DrawList& list);
  /// `list` is the one last uploaded.
  void paint(const DrawList& list, Layer layer, Pass pass = Pass::both);
  void compile(const SurfaceFunction& function);

 private:
  void paint(const DrawList& list, const Draw& draw);
  void copy_frame();

  GpuTextures textures_;
  DrawPrograms programs_;
  FrameCopy frame_so_far_;
  VertexArray vertex_array_;
  Buffer vertices_;
  Buffer indices_;
};

}  // namespace sunbake::runtime::gl
