// The outermost texels of a picture.
#pragma once

namespace sunbake {

/// Calls `visit(texel)` for the outermost texels, some of them twice.
template <typename Texels, typename Visit>
void for_each_border_texel(Texels& picture, Visit visit) {
  for (auto& texel : picture.row(0)) visit(texel);
  for (auto& texel : picture.row(picture.height() - 1)) visit(texel);
  for (int y = 0; y < picture.height(); ++y) {
    visit(picture(0, y));
    visit(picture(picture.width() - 1, y));
  }
}

}  // namespace sunbake
