// A part of the sky that is built from a texture's texels, and built again when they change.
#pragma once

#include <cstdint>
#include <optional>

#include "sunbake/runtime/textures.hpp"

namespace sunbake::runtime {

/// The texels of a texture that is data rather than a picture, as its source had them. Throws Error
/// unless it is of this size.
Grid<Rgba8> data_texels(Textures& textures, std::string_view name, Size size);

/// `T` names its `texture` and `texture_size`, and is made from the texels.
template <typename T>
class FromTexture {
 public:
  T& get(Textures& textures) {
    const std::uint64_t revision = textures.get(T::texture).revision;
    if (!value_ || revision != revision_) {
      value_.emplace(data_texels(textures, T::texture, T::texture_size));
      revision_ = revision;
    }
    return *value_;
  }

 private:
  std::optional<T> value_;
  std::uint64_t revision_ = 0;
};

}  // namespace sunbake::runtime
