// The renderer as a guest in somebody else's OpenGL context.
#include <epoxy/gl.h>

#include <cstdlib>
#include <utility>

#include "cli/view/canvas.hpp"
#include "runtime/busy_scene.hpp"
#include "runtime/flare_scene.hpp"
#include "runtime/host_frame.hpp"
#include "runtime/studio.hpp"
#include "sunbake/runtime/flare_renderer.hpp"
#include "support/catch.hpp"

namespace sunbake::test {
namespace {

constexpr std::array<GLenum, 18> capabilities{
    GL_BLEND,           GL_CLIP_DISTANCE0,      GL_COLOR_LOGIC_OP,     GL_CULL_FACE,
    GL_DEPTH_CLAMP,     GL_DEPTH_TEST,          GL_FRAMEBUFFER_SRGB,   GL_LINE_SMOOTH,
    GL_MULTISAMPLE,     GL_POLYGON_OFFSET_FILL, GL_PRIMITIVE_RESTART,  GL_PROGRAM_POINT_SIZE,
    GL_SAMPLE_COVERAGE, GL_SAMPLE_MASK,         GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE,
    GL_SCISSOR_TEST,    GL_STENCIL_TEST};
constexpr std::array<GLenum, 34> values{GL_DEPTH_RANGE,
                                        GL_PACK_ALIGNMENT,
                                        GL_PACK_SKIP_PIXELS,
                                        GL_PIXEL_PACK_BUFFER_BINDING,
                                        GL_READ_BUFFER,
                                        GL_DRAW_BUFFER0,
                                        GL_ACTIVE_TEXTURE,
                                        GL_ARRAY_BUFFER_BINDING,
                                        GL_BLEND_DST_ALPHA,
                                        GL_BLEND_DST_RGB,
                                        GL_BLEND_EQUATION_ALPHA,
                                        GL_BLEND_EQUATION_RGB,
                                        GL_BLEND_SRC_ALPHA,
                                        GL_BLEND_SRC_RGB,
                                        GL_COLOR_CLEAR_VALUE,
                                        GL_COLOR_WRITEMASK,
                                        GL_CURRENT_PROGRAM,
                                        GL_DEPTH_FUNC,
                                        GL_DEPTH_WRITEMASK,
                                        GL_DRAW_FRAMEBUFFER_BINDING,
                                        GL_ELEMENT_ARRAY_BUFFER_BINDING,
                                        GL_LINE_WIDTH,
                                        GL_PIXEL_UNPACK_BUFFER_BINDING,
                                        GL_POINT_SIZE,
                                        GL_POLYGON_MODE,
                                        GL_PROVOKING_VERTEX,
                                        GL_READ_FRAMEBUFFER_BINDING,
                                        GL_RENDERBUFFER_BINDING,
                                        GL_SCISSOR_BOX,
                                        GL_UNPACK_ALIGNMENT,
                                        GL_UNPACK_ROW_LENGTH,
                                        GL_UNPACK_SKIP_ROWS,
                                        GL_VERTEX_ARRAY_BINDING,
                                        GL_VIEWPORT};

// All that OpenGL 4.5 has beyond 3.3, or none of it.
bool is_modern() {
  return epoxy_has_gl_extension("GL_ARB_clip_control");
}

std::vector<float> snapshot() {
  std::vector<float> state;
  const auto record = [&](GLenum name) {
    std::array<float, 4> value{};
    glGetFloatv(name, value.data());
    state.insert(state.end(), value.begin(), value.end());
  };
  std::ranges::for_each(capabilities, record);
  std::ranges::for_each(values, record);
  const auto record_at = [&](GLenum name, GLuint index) {
    std::array<GLint, 4> value{};
    glGetIntegeri_v(name, index, value.data());
    state.insert(state.end(), value.begin(), value.end());
  };
  for (GLuint index = 0; index < 4; ++index) {
    state.push_back(glIsEnabledi(GL_BLEND, index));
    record_at(GL_COLOR_WRITEMASK, index);
    if (!is_modern()) continue;
    for (const GLenum name :
         {GL_BLEND_SRC_RGB, GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB, GL_VIEWPORT}) {
      record_at(name, index);
    }
    std::array<float, 2> range{};
    glGetFloati_v(GL_DEPTH_RANGE, index, range.data());
    state.insert(state.end(), {range[0], range[1], 1.0F * glIsEnabledi(GL_SCISSOR_TEST, index)});
    record(GL_CLIP_ORIGIN);
    record(GL_CLIP_DEPTH_MODE);
  }
  GLint active = 0;
  glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
  for (GLenum unit = 0; unit < 8; ++unit) {
    glActiveTexture(GL_TEXTURE0 + unit);
    record(GL_TEXTURE_BINDING_2D);
    record(GL_SAMPLER_BINDING);
  }
  glActiveTexture(active);
  return state;
}

GLuint generated(PFNGLGENBUFFERSPROC generate) {
  GLuint name = 0;
  generate(1, &name);
  return name;
}

/// State that would ruin the picture if the renderer relied on any of it.
void set_awkward_state() {
  for (const GLenum capability : capabilities) glEnable(capability);
  for (GLuint unit = 0; unit < 6; ++unit) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, generated(glGenTextures));
    glBindSampler(unit, generated(glGenSamplers));
  }
  glBindVertexArray(generated(glGenVertexArrays));
  for (const GLenum binding : {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_PIXEL_UNPACK_BUFFER}) {
    glBindBuffer(binding, generated(glGenBuffers));
  }
  glBlendEquationSeparate(GL_MIN, GL_FUNC_SUBTRACT);
  glBlendFuncSeparate(GL_DST_COLOR, GL_ZERO, GL_SRC_COLOR, GL_DST_ALPHA);
  glClearColor(1, 0, 1, 0);
  glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
  glDepthFunc(GL_NEVER);
  glDepthMask(GL_FALSE);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 8);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 3);
  glPixelStorei(GL_UNPACK_SKIP_ROWS, 2);
  glPointSize(5);
  glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
  glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
  glScissor(0, 0, 4096, 4096);
  glStencilFunc(GL_NEVER, 0, 0);
  glDepthRange(0.75, 0.25);
  glDisablei(GL_BLEND, 1);
  glColorMaski(2, GL_TRUE, GL_FALSE, GL_TRUE, GL_TRUE);
  if (!is_modern()) return;
  glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
  glBlendFunci(2, GL_ONE, GL_DST_COLOR);
  glBlendEquationi(3, GL_MAX);
  glDepthRangeIndexed(1, 0.5, 0.625);
  glViewportIndexedf(2, 1, 2, 3, 4);
  glDisablei(GL_SCISSOR_TEST, 3);
}

TEST_CASE("the host's state neither changes the picture nor is changed") {
  Studio studio{Textures(baked_dir())};
  studio.world = busy_world();
  studio.world.landscape = Landscape{.tiles = {32, 32}};
  studio.frame.screen = {160, 120};
  const Grid<Rgba8> expected = studio.render(Mode::enhanced, Parts::all());
  const DrawList& list = studio.list(Mode::enhanced, Parts::all());

  const view::Canvas canvas(studio.frame.screen);
  set_awkward_state();
  const std::vector<float> before = snapshot();
  {
    Renderer renderer(studio.textures);
    renderer.render(list);
    CHECK(snapshot() == before);
    CHECK(canvas.pixels() == expected);

    for (const Layer layer : {Layer::background, Layer::world, Layer::overlay}) {
      renderer.draw(list, layer);
      CHECK(snapshot() == before);
    }
    CHECK_THROWS_AS(renderer.render(textured_screen({8, 8}, "absent", Magnify::bilinear)), Error);
    CHECK(snapshot() == before);
  }
  CHECK(snapshot() == before);
  CHECK(glGetError() == GL_NO_ERROR);
}

// Run in a compatibility context too, which alone has these.
TEST_CASE("the host's alpha test and stipple neither change the picture nor are changed") {
  Studio studio;
  const DrawList list = textured_screen({8, 8}, "sunlayer1", Magnify::bilinear);
  const Image expected = studio.draw_over(0, list);
  REQUIRE(total_light(expected).x > 0);
  GLint profile = 0;
  glGetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
  const bool is_legacy = (profile & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT) != 0;
  REQUIRE(is_legacy ==
          (std::getenv("SUNBAKE_TEST_LEGACY_GL") != nullptr));  // NOLINT(concurrency-mt-unsafe)
  if (is_legacy) {
    glEnable(GL_ALPHA_TEST);
    glAlphaFunc(GL_NEVER, 0);
    glEnable(GL_POLYGON_STIPPLE);
    glPolygonStipple(std::array<GLubyte, 128>().data());
    CHECK(studio.draw_over(0, list) == expected);
    CHECK(glIsEnabled(GL_ALPHA_TEST) == GL_TRUE);
  }
  CHECK(glGetError() == GL_NO_ERROR);
}

// Mesa lets that pass at any version, so each blit is watched.
TEST_CASE("a multisampled host is resolved into its own format, as OpenGL 3.3 demands") {
  Studio studio;
  DrawList list = textured_screen({8, 8}, "sunlayer1", Magnify::bilinear);
  list.surfaces.emplace_back();
  list.draws.at(0).surface = 0;
  list.draws.at(0).blend = Blend::add_linear;
  const GLenum format =
      GENERATE(GL_RGBA8, GL_SRGB8_ALPHA8, GL_RGB10_A2, GL_R11F_G11F_B10F, GL_RGBA32F);
  const HostFrame host({8, 8}, {.colour = format, .samples = 4});
  const auto draw = [&] { studio.renderer.draw(list, list.draws[0].layer); };
  draw();  // after which libepoxy holds the driver's own function

  static PFNGLBLITFRAMEBUFFERPROC blit = nullptr;
  static std::vector<GLint> resolved_into;
  resolved_into.clear();
  blit = std::exchange(epoxy_glBlitFramebuffer, [](auto... arguments) {
    GLint read = 0;
    GLint drawn = 0;
    GLint samples = 0;
    glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &read);
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &drawn);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, read);
    glGetIntegerv(GL_SAMPLE_BUFFERS, &samples);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, drawn);
    if (samples > 0)
      glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_INTERNAL_FORMAT,
                               &resolved_into.emplace_back());
    blit(arguments...);
  });
  draw();
  epoxy_glBlitFramebuffer = blit;
  CHECK(resolved_into == std::vector{static_cast<GLint>(format)});
  CHECK(glGetError() == GL_NO_ERROR);
}

TEST_CASE("the host's state neither changes its flares nor is changed by them") {
  Studio studio{Textures(baked_dir())};
  const Flare flare = ten_element_flare();
  const std::vector<FlareLight> lights = many_lights(flare, 9);
  const HostFrame target({160, 120}, {});
  HostFrame::set_depth({0, 0, {80, 60}}, 0.5);
  const auto draw = [&] {
    FlareRenderer renderer(studio.textures);
    for (int frame = 0; frame < 2; ++frame) {
      renderer.draw(lights, {.camera = Convention{}.camera({160, 120})});
      glFinish();
    }
  };
  draw();
  const Image expected = target.pixels();
  CHECK(total_light(expected).x > 10);

  HostFrame::fill(0);
  set_awkward_state();
  glPixelStorei(GL_PACK_SKIP_PIXELS, 3);
  const std::vector<float> before = snapshot();
  draw();
  CHECK(snapshot() == before);
  glPixelStorei(GL_PACK_SKIP_PIXELS, 0);
  CHECK((target.pixels() == expected));
  CHECK(glGetError() == GL_NO_ERROR);
}

TEST_CASE("a layer reads and changes only the first attachment that is drawn to") {
  Studio studio;
  studio.frame.screen = {64, 48};
  studio.world = busy_world();
  const DrawList& list = studio.list(Mode::enhanced, {Part::sun, Part::atmospheres});
  const Image expected = studio.draw_over(0.25, list);

  const HostFrame target(studio.frame.screen, {.attachments = 2});
  HostFrame::fill(0.25);
  constexpr std::array<float, 4> normals{0.5, 0.5, 1, 1};
  glClearBufferfv(GL_COLOR, 1, normals.data());
  glReadBuffer(GL_COLOR_ATTACHMENT1);
  const std::vector<float> before = snapshot();
  studio.renderer.draw(list, Layer::background);
  CHECK(snapshot() == before);
  CHECK((target.pixels(0) == expected));
  CHECK((target.pixels(1) == Image(studio.frame.screen, {0.5, 0.5, 1, 1})));
}

TEST_CASE("a background that is drawn late stays behind the host's ships") {
  Studio studio;
  studio.frame.screen = {64, 48};
  studio.textures.set("starref12", texture_of(Grid<Rgba8>({256, 256}, {0, 128, 0, 255})));
  place_sun(studio.world, {0, 0});
  const HostFrame target(studio.frame.screen, {});
  const bool reversed = GENERATE(false, true);
  HostFrame::set_depth({0, 0, {64, 48}}, reversed ? 0 : 1);
  HostFrame::set_depth({0, 0, {32, 48}}, reversed ? 0.0001 : 0.9999);
  const auto covers_the_ship = [&](Mode mode, HostDepth depth) {
    HostFrame::fill(0);
    Backdrop backdrop(studio.textures,
                      {.mode = mode, .parts = {Part::dome, Part::sun}, .host_depth = depth});
    studio.renderer.draw(backdrop.build(studio.world, studio.frame), Layer::background);
    const Image image = target.pixels();
    CHECK(image(33, 24)[0] >= 1);
    CHECK(image(63, 24)[1] == 0.5);
    return image(31, 24)[0] > 0 || image(0, 24)[1] > 0;
  };
  CHECK(covers_the_ship(Mode::enhanced, HostDepth::automatic));
  CHECK_FALSE(covers_the_ship(Mode::original, reversed ? HostDepth::reversed : HostDepth::forward));
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(reversed ? GL_GREATER : GL_LESS);
  CHECK_FALSE(covers_the_ship(Mode::enhanced, HostDepth::automatic));
  CHECK(covers_the_ship(Mode::enhanced, HostDepth::none));
  CHECK(covers_the_ship(Mode::original, HostDepth::automatic));
}

TEST_CASE("the world layer shares a host's reversed depth") {
  Studio studio;
  studio.frame.screen = {64, 48};
  studio.world.create(planet(object_type::saturn, {0, 0, 3000}));
  studio.world.lights.back().direction = {0, 0, -1};
  const HostFrame target(studio.frame.screen, {});
  HostFrame::set_depth({0, 0, {32, 48}}, near_plane / 1900);
  HostFrame::set_depth({32, 0, {32, 48}}, near_plane / 2100);
  Backdrop backdrop(studio.textures, {.parts = {Part::planets}, .host_depth = HostDepth::reversed});
  studio.renderer.draw(backdrop.build(studio.world, studio.frame), Layer::world);
  CHECK(target.pixels()(31, 24)[0] == 0);
  CHECK(target.pixels()(32, 24)[0] > 0.9);
}

TEST_CASE("a frame keeps to the host's viewport and scissor") {
  Studio studio;
  const view::Canvas canvas({32, 32});
  glClearColor(0, 0, 1, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  glViewport(8, 8, 16, 16);
  glEnable(GL_SCISSOR_TEST);
  glScissor(0, 0, 12, 32);
  studio.renderer.render(textured_screen({16, 16}, "planet", Magnify::bilinear));
  const Grid<Rgba8> pixels = canvas.pixels();
  CHECK(std::ranges::count(pixels.values(), white) == 4 * 16);
  CHECK(std::ranges::count(pixels.values(), Rgba8{0, 0, 255, 255}) == 32 * 32 - 4 * 16);
  CHECK(pixels(8, 8) == white);
}

TEST_CASE("the host's models lie between the sky and the flares and share the planets' depth") {
  Studio studio;
  studio.world.lights.back().colour = {};
  place_sun(studio.world, {0.4, 0.3});
  studio.textures.set("sunflare4", texture_of(Grid<Rgba8>({768, 768}, {0, 0, 255, 255})));
  for (const char* name : {"sunflare1", "sunflare2", "sunflare3"}) {
    studio.textures.set(name, texture_of(Grid<Rgba8>({8, 8}, black)));
  }
  studio.world.create(planet(object_type::saturn, {0, 0, 6000}));

  const auto with_red_wall_at = [&](float depth) {
    const auto wall = [&] {
      DrawList model{.projection = make_projection({}, studio.frame.screen, Mode::enhanced),
                     .indices = {0, 1, 2},
                     .draws = {{.layer = Layer::world, .blend = Blend::opaque, .index_count = 3}}};
      for (const auto& [x, y] : {std::pair{-3.0F, -1.0F}, {3.0F, -1.0F}, {0.0F, 9.0F}}) {
        model.vertices.push_back({{x * depth, y * depth, depth}, {}, {1, 0, 0}});
      }
      Renderer(studio.textures).draw(model, Layer::world);
    };
    return studio.render(Mode::enhanced, {Part::sun, Part::planets, Part::flares},
                         {.draw_models = wall});
  };
  const Grid<Rgba8> behind = with_red_wall_at(9000);
  CHECK(behind(256, 192)[0] == 0);
  CHECK(behind(379, 284)[1] == 0);
  CHECK(behind(379, 284)[2] == Approx(127.5).margin(0.5));
  CHECK(with_red_wall_at(4900)(256, 192)[0] == 255);
}

}  // namespace
}  // namespace sunbake::test
