# The page, its style and its scripts, compiled into the program as text. A page on the disk may load
# no modules, so esbuild, which is one program and needs no Node.js, joins them.
find_program(SUNBAKE_ESBUILD esbuild REQUIRED NO_CMAKE_FIND_ROOT_PATH)
file(GLOB page_files CONFIGURE_DEPENDS page/*)
add_custom_command(OUTPUT page.cpp BYPRODUCTS page.js
  COMMAND ${SUNBAKE_ESBUILD} ${CMAKE_CURRENT_SOURCE_DIR}/page/main.js --bundle --format=esm
          --minify-whitespace --log-level=warning --outfile=page.js
  COMMAND ${CMAKE_COMMAND} -DSCRIPT=page.js -DOUTPUT=page.cpp -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_page.cmake
  DEPENDS embed_page.cmake ${page_files} VERBATIM)
add_library(sunbake_report_page STATIC page.cpp)
sunbake_configure_target(sunbake_report_page)
set_target_properties(sunbake_report_page PROPERTIES UNITY_BUILD OFF)
target_include_directories(sunbake_report_page PRIVATE ${PROJECT_SOURCE_DIR})
