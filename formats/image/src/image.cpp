#include "sunbake/image.hpp"

namespace sunbake {

std::string_view version() {
  return SUNBAKE_VERSION;
}

AlphaMode detect_alpha(const Picture& picture) {
  if (picture.alpha == DeclaredAlpha::none || picture.alpha == DeclaredAlpha::undefined) {
    return AlphaMode::opaque;
  }
  const auto alpha_is_always = [&](float value) {
    const auto texels = picture.image.values();
    return std::all_of(texels.begin(), texels.end(),
                       [&](const Rgba& texel) { return texel[alpha_channel] == value; });
  };
  if (alpha_is_always(0) || alpha_is_always(1)) return AlphaMode::opaque;
  return picture.alpha == DeclaredAlpha::premultiplied ? AlphaMode::premultiplied
                                                       : AlphaMode::straight;
}

}  // namespace sunbake
