// Issues a list's draws to the bound framebuffer. The caller looks after the host's state.
#pragma once

#include "gl/draw_programs.hpp"
#include "gl/gpu_textures.hpp"
#include "gl/target.hpp"
#include "sunbake/runtime/flare_builder.hpp"

namespace sunbake::runtime::gl {

enum class Pass { opaque, blended, both };

/// What the bound framebuffer holds. The defaults are those of the renderer's own target.
struct Destination {
  Encoding encoding = Encoding::gamma;
  HostDepth depth = HostDepth::none;  ///< Never automatic.
};

class Painter {
 public:
  explicit Painter(Textures& textures);

  /// With `weights`, the shares of their probes must be in `frame_unit`, row by row.
  void upload(const DrawList& list, std::span<const ProbeWeight> weights = {});
  /// `list` is the one last uploaded.
  void paint(const DrawList& list, Layer layer, Pass pass = Pass::both,
             const Destination& destination = {});
  void compile(const SurfaceFunction& function);

 private:
  void paint(const DrawList& list, const Draw& draw, const Destination& destination);
  void copy_frame();

  GpuTextures textures_;
  DrawPrograms programs_;
  FrameCopy resolved_;  ///< Of a multisampled frame, in its own format.
  FrameCopy frame_so_far_;
  VertexArray vertex_array_;
  Buffer vertices_;
  Buffer indices_;
  Buffer weights_;
  bool weighted_ = false;
};

}  // namespace sunbake::runtime::gl
