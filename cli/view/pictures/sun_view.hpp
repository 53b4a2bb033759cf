// A flare as it is seen with its light at some place in a view.
#pragma once

#include <array>

#include "sunbake/runtime/flare_builder.hpp"
#include "sunbake/runtime/renderer.hpp"

namespace sunbake::view {

/// A part that any picture can play.
struct Role {
  double place;
  double size;  ///< Of its longer side, in screen heights.
  double grey;

  /// With no texture named.
  runtime::FlareElement element_for(Size picture) const;
};

/// The sun, large enough to be judged, and then ghosts that show the smaller mips. None is tinted.
inline constexpr std::array<Role, 7> sun_and_ghosts{{{1, 0.56, 1},
                                                     {-0.9, 0.30, 0.6},
                                                     {-1.75, 0.20, 0.6},
                                                     {-0.25, 0.13, 0.5},
                                                     {-1.4, 0.08, 0.5},
                                                     {0.1, 0.05, 0.5},
                                                     {-2.1, 0.03, 0.7}}};

struct Sun {
  runtime::Vec2 place{0.4, 0.3};  ///< As shares of the view's width and height.
  double zoom = 1;
  double exposure = 1;
};

/// Needs a current context for as long as it lives.
class SunView {
 public:
  /// `textures` must outlive it.
  SunView(runtime::Textures& textures, runtime::Magnify magnify)
      : builder_(textures), renderer_(textures), magnify_(magnify) {}

  runtime::DrawList list(const runtime::Flare& flare, const Sun& sun, Size view);
  runtime::Renderer& renderer() { return renderer_; }

 private:
  runtime::FlareBuilder builder_;
  runtime::Renderer renderer_;
  runtime::Magnify magnify_;
};

}  // namespace sunbake::view
