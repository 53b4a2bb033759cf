// For a game with a sky of its own: only the sun and its flares, drawn into the game's frame.
#include <sunbake/runtime/backdrop.hpp>
#include <sunbake/runtime/renderer.hpp>

using namespace sunbake::runtime;

class LensFlare {
 public:
  LensFlare(const char* folder, Vec3 toward_sun) : textures_(folder) {
    world_.create({.type = object_type::sun_marker, .orientation = look(-toward_sun)});
    world_.place_markers();
  }

  // `frame.occluders` are the game's own triangles.
  void draw(const Frame& frame, const std::function<void()>& draw_ships) {
    const DrawList& list = backdrop_.build(world_, frame);
    renderer_.draw(list, Layer::background);  // the sun
    draw_ships();
    renderer_.draw(list, Layer::overlay);  // the flares
  }

 private:
  Textures textures_;
  World world_;
  Backdrop backdrop_{textures_, {.parts = {Part::sun, Part::flares}}};
  Renderer renderer_{textures_};
};
