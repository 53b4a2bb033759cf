// What a frame of 1920 x 1080 costs: building its draw list, and drawing it.
// Run `sunbake build testdata/sunbake.toml` first.
#include <benchmark/benchmark.h>
#include <epoxy/gl.h>

#include <algorithm>
#include <iostream>

#include "cli/view/canvas.hpp"
#include "cli/view/edit/work.hpp"
#include "cli/view/window.hpp"
#include "runtime/busy_scene.hpp"
#include "runtime/flare_scene.hpp"
#include "sunbake/runtime/flare_renderer.hpp"
#include "sunbake/runtime/renderer.hpp"

namespace {

using namespace sunbake;
using namespace sunbake::runtime;

constexpr Parts sun_and_flares{Part::sun, Part::flares};
constexpr Parts sky{Part::dome, Part::nebula, Part::stars, Part::dust, Part::sun, Part::flares};

/// The busy world under 5,000 stars, seen by a camera that never rests, so that every star streaks.
class Flight {
 public:
  Flight(Mode mode, Parts parts, int ground_tiles) : backdrop_(textures, {mode, parts}) {
    test::scatter_stars(textures, 5000);
    if (ground_tiles > 0) world_.landscape = Landscape{.tiles = {ground_tiles, ground_tiles}};
    for (int i = 0; i < test::sway_frames; ++i) next_list();
  }

  const DrawList& next_list() {
    world_.advance_to(world_.now() + 1);
    const DrawList& list = backdrop_.build(world_, test::swaying_frame(frame_++));
    most_draws = std::max(most_draws, list.draws.size());
    return list;
  }

  Textures textures{SUNBAKE_BAKED_DIR};
  std::size_t most_draws = 0;

 private:
  World world_ = test::busy_world();
  Backdrop backdrop_;
  int frame_ = 0;
};

void draw_list(benchmark::State& state, Mode mode, Parts parts, int ground_tiles) {
  Flight flight(mode, parts, ground_tiles);
  while (state.KeepRunning()) benchmark::DoNotOptimize(flight.next_list().vertices.data());
  state.counters["draws"] = static_cast<double>(flight.most_draws);
}

void frame(benchmark::State& state, Mode mode, Parts parts, int ground_tiles) {
  const auto window = view::Window::off_screen();
  const view::Canvas canvas({1920, 1080});
  Flight flight(mode, parts, ground_tiles);
  Renderer renderer(flight.textures);
  const auto draw = [&] {
    renderer.render(flight.next_list());
    glFinish();
  };
  draw();  // compiles the shaders and uploads the textures
  while (state.KeepRunning()) draw();
  // The dither is one more.
  state.counters["draws"] = static_cast<double>(flight.most_draws + 1);
  state.SetLabel(reinterpret_cast<const char*>(glGetString(GL_RENDERER)));
}

/// Lights of ten elements each, all in sight, before a camera that slides from side to side.
struct Lamps {
  explicit Lamps(const benchmark::State& state)
      : lights(test::many_lights(flare, static_cast<int>(state.range(0)))) {}

  const FlareFrame& next_frame() {
    frame.camera.view.values[12] = 0.5 * std::sin(0.1 * ++frames);
    return frame;
  }

  Textures textures{SUNBAKE_BAKED_DIR};
  Flare flare = test::ten_element_flare();
  std::vector<FlareLight> lights;
  FlareFrame frame{.camera = test::Convention{}.camera({1920, 1080})};
  int frames = 0;
};

// With the probes and their answers, which is all that FlareRenderer asks of the CPU but OpenGL.
void flares_draw_list(benchmark::State& state) {
  Lamps lamps(state);
  FlareBuilder builder(lamps.textures, {}, FlareBuilder::Occlusion::probed);
  const auto build = [&]() -> const DrawList& {
    for (const Probe& probe : builder.probes()) builder.answer(probe, 0.9);
    return builder.build(lamps.lights, lamps.next_frame());
  };
  build();  // reads the textures
  const DrawList& list = build();
  while (state.KeepRunning()) benchmark::DoNotOptimize(build().vertices.data());
  state.counters["draws"] = static_cast<double>(list.draws.size());
  state.counters["sprites"] = static_cast<double>(list.indices.size()) / 6;
}

void flares_frame(benchmark::State& state) {
  const auto window = view::Window::off_screen();
  const view::Canvas canvas({1920, 1080});
  GLuint depth = 0;
  glGenRenderbuffers(1, &depth);
  glBindRenderbuffer(GL_RENDERBUFFER, depth);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, 1920, 1080);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth);
  glClear(GL_DEPTH_BUFFER_BIT);
  Lamps lamps(state);
  FlareRenderer renderer(lamps.textures);
  const auto draw = [&] {
    renderer.draw(lamps.lights, lamps.next_frame());
    glFinish();
  };
  draw();
  draw();  // the first with answers, and so with sprites
  while (state.KeepRunning()) draw();
  state.SetLabel(reinterpret_cast<const char*>(glGetString(GL_RENDERER)));
}

void in_microseconds(benchmark::internal::Benchmark* entry) {
  entry->Unit(benchmark::kMicrosecond);
}

/// What the editor does for each frame of a drag: 128 texels, with rings, detail and rays.
void editor_preview(benchmark::State& state) {
  view::RingWork work(std::filesystem::path(SUNBAKE_BAKED_DIR) / "../sunlayer3.tga");
  pipeline::RingDocument& document = work.draft();
  view::add_rays(document.whole, document.alpha);
  view::set_sides(document.whole.rings, 6, document.whole.adjustment.zoom);
  document.whole.adjustment = {.saturation = 0.5F, .rotate = 20};
  for ([[maybe_unused]] auto step : state) benchmark::DoNotOptimize(view::preview_of(document));
}

// The driver works on threads of its own, or on the GPU.
void by_the_clock(benchmark::internal::Benchmark* entry) {
  entry->Unit(benchmark::kMillisecond)->UseRealTime()->MeasureProcessCPUTime()->MinTime(2);
}

BENCHMARK_CAPTURE(draw_list, sun_and_flares, Mode::enhanced, sun_and_flares, 0)
    ->Apply(in_microseconds);
BENCHMARK_CAPTURE(draw_list, sky_original, Mode::original, sky, 0)->Apply(in_microseconds);
BENCHMARK_CAPTURE(draw_list, sky, Mode::enhanced, sky, 0)->Apply(in_microseconds);
BENCHMARK_CAPTURE(draw_list, sky_planets_ice, Mode::enhanced, Parts::all(), 0)
    ->Apply(in_microseconds);
BENCHMARK_CAPTURE(draw_list, ground_128, Mode::enhanced, Parts{Part::ground}, 128)
    ->Apply(in_microseconds);
BENCHMARK_CAPTURE(draw_list, everything, Mode::enhanced, Parts::all(), 128)->Apply(in_microseconds);
BENCHMARK(flares_draw_list)->Arg(10)->Arg(100)->Arg(1000)->Apply(in_microseconds);
BENCHMARK(editor_preview)->Apply(by_the_clock);
BENCHMARK(flares_frame)->Arg(100)->Apply(by_the_clock);
BENCHMARK_CAPTURE(frame, sky_original, Mode::original, sky, 0)->Apply(by_the_clock);
BENCHMARK_CAPTURE(frame, sky, Mode::enhanced, sky, 0)->Apply(by_the_clock);
BENCHMARK_CAPTURE(frame, everything, Mode::enhanced, Parts::all(), 128)->Apply(by_the_clock);

}  // namespace

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  benchmark::RunSpecifiedBenchmarks();
} catch (const Error& error) {
  std::cerr << error.what() << "\n(the textures come from: sunbake build testdata/sunbake.toml)\n";
  return 2;
}
