#include "runtime/studio.hpp"

#include <epoxy/gl.h>

#include <algorithm>
#include <cstdlib>

#include "cli/view/canvas.hpp"

namespace sunbake::test {

// Mesa's software driver filters 8-bit textures in 8 bits unless told otherwise. That adds a
// seventh of a step between mips, which is 1% of a dim flare and no part of what is tested.
[[maybe_unused]] const int filters_in_floats = setenv("GALLIVM_PERF", "no_aos_sampling", 0);

Studio::Studio(Textures with) : textures(std::move(with)) {}

const DrawList& Studio::list(Mode mode, Parts parts) {
  return settled(backdrop.emplace(textures, BackdropOptions{mode, parts}), world, frame);
}

Grid<Rgba8> Studio::render(Mode mode, Parts parts, const RenderOptions& options) {
  const view::Canvas canvas(frame.screen);
  renderer.render(list(mode, parts), options);
  return canvas.pixels();
}

Image Studio::draw_over(float grey, const DrawList& drawn) {
  const Size size = drawn.projection.screen;
  const view::Canvas canvas(size);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA32F, size.width, size.height);
  glClearColor(grey, grey, grey, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  for (const Layer layer : {Layer::background, Layer::world, Layer::overlay}) {
    renderer.draw(drawn, layer);
  }
  Image image(size);
  for (int y = 0; y < size.height; ++y) {
    glReadPixels(0, size.height - 1 - y, size.width, 1, GL_RGBA, GL_FLOAT, image.row(y).data());
  }
  return image;
}

DrawList textured_screen(Size size, std::string_view texture, Magnify magnify, Vec2 from, Vec2 to) {
  DrawList list{.projection = {size}, .indices = {0, 1, 2, 1, 2, 3}};
  for (const Vec2 corner : {Vec2{0, 0}, Vec2{1, 0}, Vec2{0, 1}, Vec2{1, 1}}) {
    list.vertices.push_back({{static_cast<float>(corner.x * size.width - 0.5),
                              static_cast<float>(corner.y * size.height - 0.5), 0},
                             {static_cast<float>(std::lerp(from.x, to.x, corner.x)),
                              static_cast<float>(std::lerp(from.y, to.y, corner.y))},
                             Rgb::grey(1)});
  }
  list.draws.push_back(
      {.space = Space::screen, .texture = texture, .magnify = magnify, .index_count = 6});
  return list;
}

Vec3 total_light(const Image& image) {
  Vec3 sum;
  for (const Rgba& pixel : image.values()) sum = sum + Vec3{pixel[0], pixel[1], pixel[2]};
  return sum;
}

Vec2 centroid(const Image& image, int channel) {
  Vec3 moments;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      moments = moments + Vec3{1.0 * x, 1.0 * y, 1} * image(x, y)[channel];
    }
  }
  return Vec2{moments.x, moments.y} * (1 / moments.z);
}

}  // namespace sunbake::test
