# The one reader of the TOML that people type: manifests, ring files, scenes and flares.
find_package(fmt REQUIRED GLOBAL)
sunbake_find_pkg_config(tomlplusplus)
find_path(SUNBAKE_UTFCPP utf8.h PATH_SUFFIXES utf8cpp REQUIRED)

add_library(sunbake_toml STATIC fields.cpp toml_file.cpp)
sunbake_configure_target(sunbake_toml)
set_target_properties(sunbake_toml PROPERTIES EXPORT_NAME toml)
target_include_directories(sunbake_toml PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_include_directories(sunbake_toml SYSTEM PRIVATE ${SUNBAKE_UTFCPP})
target_link_libraries(sunbake_toml PUBLIC sunbake::formats sunbake_text PkgConfig::sunbake_tomlplusplus)
