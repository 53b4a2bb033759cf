add_library(sunbake_runtime_fixtures STATIC busy_scene.cpp fixtures.cpp flare_scene.cpp)
sunbake_configure_target(sunbake_runtime_fixtures)
target_link_libraries(sunbake_runtime_fixtures PUBLIC sunbake::draw_list sunbake::formats sunbake_test_support)

# The rules, with no OpenGL. Some of their worked examples are of a single private step.
sunbake_add_tests(runtime
  SOURCES flare_builder_test.cpp flare_file_test.cpp landscape_test.cpp planets_test.cpp
          sky_test.cpp sun_test.cpp textures_test.cpp world_test.cpp
  LIBRARIES sunbake_runtime_fixtures)
target_include_directories(runtime_tests PRIVATE ${PROJECT_SOURCE_DIR}/runtime/src)

sunbake_add_tests(runtime_budget SOURCES budget_test.cpp LIBRARIES sunbake_runtime_fixtures)

# The stand-ins, baked as a user would bake them.
file(GLOB_RECURSE stand_ins CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/testdata/*.tga ${PROJECT_SOURCE_DIR}/testdata/*.rings.toml)
set(manifest ${PROJECT_SOURCE_DIR}/testdata/sunbake.toml)
add_custom_command(OUTPUT baked.stamp
  COMMAND sunbake build ${manifest} -o baked --quiet
  COMMAND ${CMAKE_COMMAND} -E touch baked.stamp
  DEPENDS sunbake ${manifest} ${stand_ins}
  COMMENT "Baking the stand-in textures")
add_custom_target(runtime_test_textures DEPENDS baked.stamp)

# Real frames, from a real OpenGL driver.
sunbake_add_tests(renderer
  SOURCES flare_frame_test.cpp host_frame.cpp host_test.cpp sampling_frame_test.cpp
          sprites_frame_test.cpp studio.cpp world_frame_test.cpp
  LIBRARIES sunbake_runtime_fixtures sunbake_view sunbake_cli_test_support)
add_dependencies(renderer_tests runtime_test_textures)

# Mesa can pose as the least driver that we ask for, where BC7 is decoded on the CPU.
add_test(NAME "renderer:plain OpenGL 3.3 is enough"
  COMMAND renderer_tests "every pixel format*,a shell and a haze*,a planet has north*,the depth buffer hides*,the host's state*")
set_tests_properties("renderer:plain OpenGL 3.3 is enough" PROPERTIES ENVIRONMENT
  "MESA_GL_VERSION_OVERRIDE=3.3;MESA_EXTENSION_OVERRIDE=-GL_ARB_texture_compression_bptc -GL_EXT_texture_filter_anisotropic \
-GL_ARB_clip_control -GL_ARB_draw_buffers_blend -GL_ARB_viewport_array")

add_test(NAME "renderer:a compatibility context is borrowed too" COMMAND renderer_tests "the host's*")
set_tests_properties("renderer:a compatibility context is borrowed too" PROPERTIES ENVIRONMENT
  "MESA_GL_VERSION_OVERRIDE=4.5COMPAT;SUNBAKE_TEST_LEGACY_GL=1")

sunbake_add_tests(viewer
  SOURCES capture_test.cpp edit_test.cpp editor_window_test.cpp pictures_test.cpp
          scene_test.cpp window_test.cpp
  LIBRARIES sunbake_runtime_fixtures sunbake_view sunbake_cli_test_support)
add_dependencies(viewer_tests runtime_test_textures sunbake-view embed_runtime street_flares)
