sunbake_find_pkg_config(epoxy)

# The shaders are compiled into the library as text.
set(glsl_sources "")
foreach(name draw_vertex draw_fragment filters finish_vertex finish_fragment scattering)
  file(READ src/glsl/${name}.glsl text)
  string(APPEND glsl_sources "inline constexpr std::string_view ${name} = R\"glsl(${text})glsl\";\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/glsl/${name}.glsl)
endforeach()
configure_file(src/glsl.hpp.in generated/glsl.hpp @ONLY)

sunbake_add_library(runtime
  src/backdrop.cpp src/batch.cpp src/camera.cpp src/from_texture.cpp src/geometry.cpp
  src/textures.cpp
  src/gl/draw_programs.cpp src/gl/gpu_textures.cpp src/gl/host_state.cpp src/gl/painter.cpp
  src/gl/program.cpp src/gl/renderer.cpp src/gl/target.cpp
  src/ground/grid.cpp src/ground/lander.cpp src/ground/picture.cpp
  src/planets/atmospheres.cpp src/planets/bodies.cpp src/planets/bombardment.cpp
  src/planets/placed_planet.cpp src/planets/sphere_mesh.cpp
  src/sky/dome.cpp src/sky/dust.cpp src/sky/ice_field.cpp src/sky/nebula.cpp src/sky/occlusion.cpp
  src/sky/stars.cpp src/sky/streaks.cpp src/sky/sun.cpp
  src/world/environment.cpp src/world/lights.cpp src/world/objects.cpp src/world/planet_table.cpp)
target_include_directories(sunbake_runtime PRIVATE src ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(sunbake_runtime PUBLIC sunbake::image PRIVATE sunbake::formats PkgConfig::sunbake_epoxy)

if(PROJECT_IS_TOP_LEVEL OR SUNBAKE_TESTS)
  find_package(SDL2 REQUIRED GLOBAL)
  sunbake_add_program(embed_runtime example/embed.cpp example/lens_flare.cpp)
  target_link_libraries(embed_runtime PRIVATE sunbake::runtime SDL2::SDL2)
  set_target_properties(embed_runtime PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)
endif()
