find_package(CLI11 REQUIRED GLOBAL)
find_package(nlohmann_json REQUIRED GLOBAL)

# What sunbake-view shares with sunbake.
add_library(sunbake_console STATIC print/console.cpp wildcards.cpp)
sunbake_configure_target(sunbake_console)
target_link_libraries(sunbake_console PUBLIC sunbake_pipeline_internals)

add_subdirectory(report)

# Tells Windows that the program knows UTF-8, long paths and fine screens.
function(sunbake_add_manifest program)
  if(MSVC)
    target_sources(${program} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/windows/program.manifest)
  elseif(WIN32)
    target_sources(${program} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/windows/program.rc)
    target_sources(${program} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/windows/mingw_utf8.cpp)
    target_link_options(${program} PRIVATE LINKER:--wrap=mbrtowc)
  endif()
endfunction()

sunbake_add_program(sunbake
  command_line.cpp
  commands.cpp
  drop.cpp
  inspect/facts.cpp
  inspect/inspect.cpp
  inspect/plot.cpp
  main.cpp
  print/json.cpp
  print/messages.cpp
  print/progress_line.cpp
  print/summary.cpp
  print/table.cpp
  report/entry.cpp
  report/gallery.cpp
  report/labels.cpp
  report/pictures.cpp
  report/report.cpp
  report/site.cpp)
sunbake_add_manifest(sunbake)
sunbake_optimise_lightly(sunbake)
target_link_libraries(sunbake
  PRIVATE sunbake_console sunbake_report_page CLI11::CLI11 nlohmann_json::nlohmann_json)
