# The shaders and StarLancer's flare are compiled into the library as text.
set(embedded_files "")
foreach(file flares/starlancer.flare.toml
             src/glsl/draw_fragment.glsl src/glsl/draw_vertex.glsl src/glsl/filters.glsl
             src/glsl/finish_fragment.glsl src/glsl/finish_vertex.glsl src/glsl/probe_fragment.glsl
             src/glsl/probe_vertex.glsl src/glsl/scattering.glsl src/glsl/srgb.glsl)
  file(READ ${file} text)
  cmake_path(GET file STEM name)
  string(APPEND embedded_files "inline constexpr std::string_view ${name} = R\"file(${text})file\";\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
endforeach()
configure_file(src/embedded.hpp.in generated/embedded.hpp @ONLY)

# All but the renderers: it needs no OpenGL.
sunbake_add_library(draw_list
  src/backdrop.cpp src/batch.cpp src/camera.cpp src/from_texture.cpp src/geometry.cpp
  src/textures.cpp
  src/flares/element_sprite.cpp src/flares/file.cpp src/flares/file_repeats.cpp
  src/flares/file_values.cpp src/flares/flare.cpp src/flares/flare_batches.cpp
  src/flares/flare_builder.cpp src/flares/host_view.cpp src/flares/visibilities.cpp
  src/ground/grid.cpp src/ground/lander.cpp src/ground/picture.cpp
  src/planets/atmospheres.cpp src/planets/bodies.cpp src/planets/bombardment.cpp
  src/planets/placed_planet.cpp src/planets/sphere_mesh.cpp
  src/sky/disc_coverage.cpp src/sky/dome.cpp src/sky/dust.cpp src/sky/ice_field.cpp
  src/sky/nebula.cpp src/sky/occlusion.cpp src/sky/stars.cpp src/sky/streaks.cpp src/sky/sun.cpp
  src/world/environment.cpp src/world/lights.cpp src/world/objects.cpp src/world/planet_table.cpp)
target_include_directories(sunbake_draw_list PRIVATE src ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(sunbake_draw_list PUBLIC sunbake::image PRIVATE sunbake::formats sunbake_toml)
if(NOT SUNBAKE_INSTALL)
  set_target_properties(sunbake_draw_list PROPERTIES EXCLUDE_FROM_ALL ON)  # built if it is linked
endif()
if(NOT SUNBAKE_RUNTIME)
  return()
endif()

sunbake_find_pkg_config(epoxy)
sunbake_add_library(runtime
  src/gl/depth_copy.cpp src/gl/depth_probes.cpp src/gl/draw_programs.cpp src/gl/flare_renderer.cpp
  src/gl/gpu_textures.cpp src/gl/host_formats.cpp src/gl/host_state.cpp src/gl/painter.cpp
  src/gl/program.cpp src/gl/renderer.cpp src/gl/target.cpp)
target_include_directories(sunbake_runtime PRIVATE src ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(sunbake_runtime
  PUBLIC sunbake::draw_list PRIVATE sunbake::formats PkgConfig::sunbake_epoxy)

if(PROJECT_IS_TOP_LEVEL OR SUNBAKE_TESTS)
  find_package(SDL2 REQUIRED GLOBAL)
  sunbake_add_program(embed_runtime example/embed.cpp example/lens_flare.cpp)
  target_link_libraries(embed_runtime PRIVATE sunbake::runtime SDL2::SDL2)
  sunbake_add_program(street_flares example/street_flares.cpp example/street.cpp)
  target_link_libraries(street_flares PRIVATE sunbake::runtime SDL2::SDL2 PkgConfig::sunbake_epoxy)
  set_target_properties(embed_runtime street_flares PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)
endif()
