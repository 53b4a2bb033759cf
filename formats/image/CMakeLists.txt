sunbake_add_library(image src/image.cpp src/srgb.cpp src/texture.cpp)
target_compile_definitions(sunbake_image PRIVATE SUNBAKE_VERSION="${PROJECT_VERSION}")
