// The baked textures on the GPU, with their baked mips, kept in step with Textures.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "gl/object.hpp"
#include "sunbake/runtime/draw_list.hpp"
#include "sunbake/runtime/textures.hpp"

namespace sunbake::runtime::gl {

class GpuTextures {
 public:
  explicit GpuTextures(Textures& textures);

  /// Binds the draw's texture to `picture_unit` and `top_level_unit`, uploading it first if it is
  /// new or changed.
  const TextureInfo& bind(const Draw& draw, Mode mode);

 private:
  struct Uploaded {
    TextureObject object;
    std::uint64_t revision = 0;
  };

  const Sampler& sampler(Space space, Mode mode) const;

  Textures& textures_;
  std::map<std::string, Uploaded, std::less<>> uploaded_;
  Sampler nearest_mip_;
  Sampler trilinear_;
  Sampler anisotropic_;
  Sampler top_level_;
};

}  // namespace sunbake::runtime::gl
