find_package(benchmark REQUIRED)
find_package(TBB REQUIRED)

sunbake_add_program(bake_benchmarks bake_benchmarks.cpp network_benchmarks.cpp)
sunbake_mark_kernels(network_benchmarks.cpp)
target_include_directories(bake_benchmarks PRIVATE ${PROJECT_SOURCE_DIR}/bake/src)
target_link_libraries(bake_benchmarks
  PRIVATE sunbake::bake sunbake::formats sunbake_simd TBB::tbb benchmark::benchmark)
target_compile_definitions(bake_benchmarks PRIVATE SUNBAKE_TESTDATA="${PROJECT_SOURCE_DIR}/testdata")

add_custom_target(benchmarks DEPENDS sunbake bake_benchmarks)
if(SUNBAKE_RUNTIME)
  add_subdirectory(runtime)
  add_dependencies(benchmarks runtime_benchmarks)
endif()
