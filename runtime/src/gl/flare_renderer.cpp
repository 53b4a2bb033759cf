#include "sunbake/runtime/flare_renderer.hpp"

#include "gl/depth_probes.hpp"
#include "gl/host_formats.hpp"
#include "gl/host_state.hpp"
#include "gl/painter.hpp"

namespace sunbake::runtime {

class FlareRenderer::Device {
 public:
  Device(Textures& textures, const FlareOptions& options)
      : builder_(textures, options, FlareBuilder::Occlusion::weighted), painter_(textures) {}

  void draw(std::span<const FlareLight> lights, FlareFrame frame, GLuint depth_texture) {
    if (depth_texture != 0 && glIsTexture(depth_texture) == GL_FALSE) {
      throw Error("depth_texture is not a texture of this context");
    }
    const gl::HostState host;
    gl::HostState::neutralise();
    frame.has_depth = frame.has_depth && gl::has_depth();
    const bool can_probe = frame.has_depth || depth_texture != 0;
    if (!can_probe) {
      untested_.assign(lights.begin(), lights.end());
      for (FlareLight& light : untested_) light.depth_test = false;
      lights = untested_;
    }

    probes_.collect(builder_);
    const DrawList& list = builder_.build(lights, frame);
    // First, so that the GPU has the longest to finish it before the next frame asks.
    probes_.start(builder_, list, depth_texture);
    host.restore_destination();
    if (list.draws.empty()) return;
    painter_.upload(list, builder_.weights());
    for (const Layer layer : {Layer::background, Layer::world, Layer::overlay}) {
      painter_.paint(list, layer, gl::Pass::both, {list.encoding, list.host_depth});
    }
  }

  double visibility(std::size_t light) const { return builder_.visibility(light); }

 private:
  FlareBuilder builder_;
  gl::Painter painter_;
  gl::DepthProbes probes_;
  std::vector<FlareLight> untested_;  ///< Kept only to save allocating.
};

FlareRenderer::FlareRenderer(Textures& textures, const FlareOptions& options) {
  gl::require_context();
  const gl::HostState host;
  gl::HostState::neutralise();
  device_ = std::make_unique<Device>(textures, options);
}

FlareRenderer::~FlareRenderer() = default;
FlareRenderer::FlareRenderer(FlareRenderer&&) noexcept = default;
FlareRenderer& FlareRenderer::operator=(FlareRenderer&&) noexcept = default;

void FlareRenderer::draw(std::span<const FlareLight> lights, const FlareFrame& frame,
                         unsigned depth_texture) {
  device_->draw(lights, frame, depth_texture);
}

double FlareRenderer::visibility(std::size_t light) const {
  return device_->visibility(light);
}

}  // namespace sunbake::runtime
