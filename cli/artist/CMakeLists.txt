target_sources(sunbake_cli PRIVATE
  commands.cpp detail_picture.cpp facts.cpp findings.cpp gallery.cpp inspect.cpp plot.cpp proof.cpp
  report.cpp report_entry.cpp ring_export.cpp ring_file.cpp rings.cpp short_profile.cpp spots.cpp
  typed_colour.cpp)

file(GLOB page_files page/*)
add_custom_command(OUTPUT report_page.cpp
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=report_page.cpp -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_page.cmake
  DEPENDS embed_page.cmake ${page_files} VERBATIM)
add_library(sunbake_report_page STATIC report_page.cpp)
sunbake_configure_target(sunbake_report_page)
target_include_directories(sunbake_report_page PRIVATE ${PROJECT_SOURCE_DIR})

target_link_libraries(sunbake_cli PRIVATE sunbake_report_page PkgConfig::sunbake_libdeflate)
# These are mostly CLI11 and JSON, which take longer to optimise than to run.
set_source_files_properties(commands.cpp inspect.cpp report.cpp report_entry.cpp
  TARGET_DIRECTORY sunbake_cli PROPERTIES COMPILE_OPTIONS -O1)
