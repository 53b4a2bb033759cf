// Embeds the runtime in a small game loop: a sky with a planet in it, and a camera that turns.
//
//   embed_runtime BAKED_FOLDER [FRAMES]
#include <SDL.h>

#include <climits>
#include <cstdlib>
#include <iostream>
#include <sunbake/runtime/backdrop.hpp>
#include <sunbake/runtime/renderer.hpp>

using namespace sunbake::runtime;

namespace {

constexpr sunbake::Size screen{1280, 720};

void play(SDL_Window* window, const char* folder, int frames) {
  Textures textures(folder);
  Backdrop backdrop(textures);
  Renderer renderer(textures);  // needs the OpenGL context

  World world;
  world.create({.type = object_type::jupiter,
                .position = {400'000, -60'000, 400'000},
                .radius = 100'000,
                .texture = "jupiter"});

  for (int frame = 0; frame < frames && SDL_QuitRequested() == SDL_FALSE; ++frame) {
    world.advance_to(frame * ticks_per_second / 60);
    const Camera camera{.orientation = rotation_y(1.1 + 0.0005 * frame) * rotation_x(0.3)};
    renderer.render(backdrop.build(world, {.camera = camera, .screen = screen}));
    SDL_GL_SwapWindow(window);
  }
  std::cout << "the sun is " << 100 * backdrop.sun().visibility << "% visible\n";
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 2) throw sunbake::Error("usage: embed_runtime BAKED_FOLDER [FRAMES]");
  SDL_Init(SDL_INIT_VIDEO);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_Window* window =
      SDL_CreateWindow("sky", 0, 0, screen.width, screen.height, SDL_WINDOW_OPENGL);
  SDL_GLContext context = SDL_GL_CreateContext(window);
  if (context == nullptr) throw sunbake::Error(SDL_GetError());
  SDL_GL_SetSwapInterval(1);

  play(window, argv[1], argc > 2 ? std::atoi(argv[2]) : INT_MAX);
  SDL_GL_DeleteContext(context);
  SDL_DestroyWindow(window);
} catch (const sunbake::Error& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
