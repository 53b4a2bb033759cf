find_package(SDL2 2.0.22 REQUIRED GLOBAL)
# Debian describes Dear ImGui to pkg-config, and keeps its back ends in a folder. vcpkg does neither.
if(VCPKG_TOOLCHAIN)
  find_package(imgui CONFIG REQUIRED)
  set(imgui imgui::imgui)
else()
  sunbake_find_pkg_config(imgui)
  set(imgui PkgConfig::sunbake_imgui)
  list(TRANSFORM sunbake_imgui_INCLUDE_DIRS APPEND /backends OUTPUT_VARIABLE imgui_back_ends)
endif()

# Everything but main(), so that tests can call it.
add_library(sunbake_view STATIC
  canvas.cpp capture.cpp controls.cpp options.cpp overlay.cpp path.cpp playback.cpp scene.cpp
  scene_events.cpp scene_planets.cpp scene_show.cpp shipped.cpp stage.cpp viewer.cpp window.cpp
  pictures/gallery.cpp pictures/picture_pair.cpp pictures/picture_show.cpp pictures/sun_view.cpp
  edit/dialogs.cpp edit/editor.cpp edit/flare_bench.cpp edit/flare_text.cpp edit/gui.cpp
  edit/preview.cpp edit/ring_bench.cpp edit/ring_controls.cpp edit/ring_edits.cpp edit/widgets.cpp
  edit/work.cpp)
sunbake_configure_target(sunbake_view)
sunbake_optimise_lightly(sunbake_view)
target_link_libraries(sunbake_view
  PUBLIC sunbake::runtime sunbake_console PkgConfig::sunbake_epoxy
  PRIVATE ${imgui} SDL2::SDL2)
target_include_directories(sunbake_view SYSTEM PRIVATE ${imgui_back_ends})

sunbake_add_program(sunbake-view main.cpp)
sunbake_add_manifest(sunbake-view)
target_link_libraries(sunbake-view PRIVATE sunbake_view CLI11::CLI11)
# CLI11 takes long to optimise, and runs for microseconds.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-O0>)

# The demo sky and the flares, as sources. The viewer finds them in the same place beside itself in
# the build tree and in an install.
if(WIN32)  # where the programs lie at the top of a zip
  set(data_from_program share/sunbake)
else()
  set(data_from_program ../share/sunbake)
endif()
set_source_files_properties(shipped.cpp PROPERTIES
  COMPILE_DEFINITIONS SUNBAKE_DATA_FROM_PROGRAM="${data_from_program}")
cmake_path(SET data NORMALIZE ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${data_from_program})
set(testdata ${PROJECT_SOURCE_DIR}/testdata)
file(GLOB flares CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/runtime/flares/*.toml ${testdata}/sun*.tga ${testdata}/lens/*)
file(GLOB sky CONFIGURE_DEPENDS ${testdata}/sky/*.tga)
add_custom_command(OUTPUT ${data}/demo.toml
  COMMAND ${CMAKE_COMMAND} -E make_directory ${data}/sky
  COMMAND ${CMAKE_COMMAND} -E copy ${flares} ${data}
  COMMAND ${CMAKE_COMMAND} -E copy ${sky} ${data}/sky
  COMMAND ${CMAKE_COMMAND} -E copy ${testdata}/scenes/sun.toml ${data}/demo.toml
  DEPENDS ${flares} ${sky} ${testdata}/scenes/sun.toml
  COMMENT "Copying the demo sky and the flares" VERBATIM)
add_custom_target(sunbake_view_data DEPENDS ${data}/demo.toml)
add_dependencies(sunbake-view sunbake_view_data)
if(SUNBAKE_INSTALL)
  cmake_path(SET installed NORMALIZE ${CMAKE_INSTALL_BINDIR}/${data_from_program})
  install(DIRECTORY ${data}/ DESTINATION ${installed} COMPONENT programs)
endif()
