add_library(formats_samples STATIC old_samples.cpp quake_samples.cpp samples.cpp)
sunbake_configure_target(formats_samples)
target_include_directories(formats_samples PUBLIC ..)
target_link_libraries(formats_samples PUBLIC sunbake::formats)

sunbake_add_tests(formats
  SOURCES archive_test.cpp containers_test.cpp files_test.cpp old_formats_test.cpp
          other_readers_test.cpp pixels_test.cpp quake_test.cpp tga_test.cpp
  LIBRARIES formats_samples sunbake::bake sunbake_simd)
target_include_directories(formats_tests PRIVATE ${PROJECT_SOURCE_DIR}/formats/src)

# A program of its own, so that the others prove that they load OpenImageIO for themselves.
sunbake_add_tests(openimageio
  SOURCES openimageio_test.cpp
  LIBRARIES formats_samples PkgConfig::sunbake_OpenImageIO)
