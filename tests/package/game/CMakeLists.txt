# Someone else's project, which bakes its flares and links the libraries.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

if(SUNBAKE_URL)
  include(FetchContent)
  FetchContent_Declare(sunbake GIT_REPOSITORY ${SUNBAKE_URL} GIT_TAG main)
  FetchContent_MakeAvailable(sunbake)
else()
  find_package(sunbake 1.0 REQUIRED)
endif()

sunbake_add_textures(flares SOURCES sun.tga "art/my ring.tga" OUTPUT_DIR baked
                     OPTIONS --scale 2 --format ktx2,png)
sunbake_add_textures(halos SOURCES halo.rings.toml OUTPUT_DIR baked)
sunbake_add_textures(sparks SOURCES fx/a/spark.tga fx/b/spark.tga BASE_DIR fx OUTPUT_DIR baked
                     OPTIONS --scale 1)

add_executable(game main.cpp)
target_link_libraries(game PRIVATE sunbake::bake sunbake::formats)

# The test copies these out of the manual.
file(GLOB examples example*.cpp)
foreach(example IN LISTS examples)
  cmake_path(GET example STEM name)
  add_executable(${name} ${example})
  target_link_libraries(${name} PRIVATE sunbake::pipeline)
endforeach()

if(TARGET sunbake::runtime)
  # Whole, so that everything which the library needs must be found.
  target_link_libraries(game PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,sunbake::runtime>)
endif()

if(NOT SUNBAKE_URL)  # where it would take long to build
  # Whole, and with every library that is named, so that ldd shows all that it could need.
  add_executable(own_back_end own_back_end.cpp)
  target_link_libraries(own_back_end PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,sunbake::draw_list>)
  target_link_options(own_back_end PRIVATE LINKER:--no-as-needed)
endif()
