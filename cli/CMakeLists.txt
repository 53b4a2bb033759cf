find_package(CLI11 REQUIRED GLOBAL)
find_package(fmt REQUIRED GLOBAL)
find_package(nlohmann_json REQUIRED GLOBAL)
find_package(TBB REQUIRED GLOBAL)
find_package(PkgConfig REQUIRED)
pkg_check_modules(sunbake_toml REQUIRED IMPORTED_TARGET GLOBAL tomlplusplus)
pkg_check_modules(sunbake_xxhash REQUIRED IMPORTED_TARGET GLOBAL libxxhash)

# What sunbake-view shares with sunbake.
add_library(sunbake_cli_common STATIC console.cpp signals.cpp toml_file.cpp)
sunbake_configure_target(sunbake_cli_common)
target_include_directories(sunbake_cli_common PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(sunbake_cli_common PUBLIC sunbake::formats fmt::fmt PkgConfig::sunbake_toml)

# Everything but main(), so that tests can call it.
add_library(sunbake_cli STATIC
  bake_job.cpp build_job.cpp check_job.cpp clashes.cpp command_line.cpp commands.cpp depfile.cpp
  folder_lock.cpp hash.cpp jobs.cpp json.cpp junit.cpp ledger.cpp load.cpp manifest.cpp measure.cpp
  heap.cpp parallel.cpp results.cpp search.cpp settings.cpp table.cpp watch.cpp)
sunbake_configure_target(sunbake_cli)
target_link_libraries(sunbake_cli
  PUBLIC sunbake_cli_common sunbake::bake CLI11::CLI11 nlohmann_json::nlohmann_json TBB::tbb
  PRIVATE PkgConfig::sunbake_xxhash)

# Hashing the outputs is most of a build with nothing to do, and some builds of xxHash have AVX2.
include(CheckCXXSymbolExists)
block()
  set(CMAKE_REQUIRED_LIBRARIES PkgConfig::sunbake_xxhash)
  check_cxx_symbol_exists(XXH3_128bits_dispatch xxh_x86dispatch.h SUNBAKE_XXHASH_DISPATCH)
endblock()
if(SUNBAKE_XXHASH_DISPATCH)
  set_source_files_properties(hash.cpp PROPERTIES COMPILE_DEFINITIONS SUNBAKE_XXHASH_DISPATCH)
endif()

# CLI11 and the JSON library take long to optimise, and run for microseconds.
set_source_files_properties(command_line.cpp json.cpp PROPERTIES COMPILE_OPTIONS -O1)

add_subdirectory(artist)

sunbake_add_program(sunbake main.cpp)
target_link_libraries(sunbake PRIVATE sunbake_cli)
