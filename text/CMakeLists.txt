find_package(fmt REQUIRED GLOBAL)
sunbake_find_pkg_config(libutf8proc)

add_library(sunbake_text STATIC case_fold.cpp errors.cpp escape.cpp figures.cpp wildcards.cpp)
sunbake_configure_target(sunbake_text)
set_target_properties(sunbake_text PROPERTIES EXPORT_NAME text)
target_include_directories(sunbake_text PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_link_libraries(sunbake_text PUBLIC sunbake::image fmt::fmt PRIVATE PkgConfig::sunbake_libutf8proc)
