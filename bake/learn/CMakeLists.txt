# Only `./dev train` builds this.
add_library(sunbake_sample MODULE EXCLUDE_FROM_ALL sample.cpp)
sunbake_configure_target(sunbake_sample)
target_include_directories(sunbake_sample PRIVATE ../src)
target_link_libraries(sunbake_sample PRIVATE sunbake::bake)
