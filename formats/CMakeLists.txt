find_package(GIF 5.1 REQUIRED)
find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)
sunbake_find_pkg_config(libdeflate libzip libzstd)
find_path(SUNBAKE_STB stb_image_write.h PATH_SUFFIXES stb REQUIRED)

sunbake_add_library(formats
  src/archives/archive.cpp
  src/archives/archive_writer.cpp
  src/archives/member_name.cpp
  src/archives/pak_reader.cpp
  src/archives/zip_reader.cpp
  src/archives/zip_source.cpp
  src/cells_text.cpp
  src/containers/bmp.cpp
  src/containers/chunks.cpp
  src/containers/dds_read.cpp
  src/containers/dds_write.cpp
  src/containers/file_formats.cpp
  src/containers/gif.cpp
  src/containers/jpeg_read.cpp
  src/containers/jpeg_write.cpp
  src/containers/ktx2.cpp
  src/containers/ktx2_metadata.cpp
  src/containers/ktx2_swizzle.cpp
  src/containers/layout.cpp
  src/containers/pcx.cpp
  src/containers/png_animation.cpp
  src/containers/png_read.cpp
  src/containers/png_write.cpp
  src/containers/sprite.cpp
  src/containers/tga.cpp
  src/containers/trailer.cpp
  src/io/atomic_file.cpp
  src/io/input.cpp
  src/oiio_module.cpp
  src/origin.cpp
  src/pixels/bc7/decode.cpp
  src/pixels/bc7/encode.cpp
  src/pixels/bc7/pack.cpp
  src/pixels/bc7/shapes.cpp
  src/pixels/blocks/block.cpp
  src/pixels/blocks/lanes/descent.cpp
  src/pixels/blocks/lanes/fit.cpp
  src/pixels/blocks/light.cpp
  src/pixels/blocks/patch.cpp
  src/pixels/blocks/row.cpp
  src/pixels/blocks/stretches.cpp
  src/pixels/codecs.cpp
  src/pixels/packing.cpp
  src/pixels/pixels.cpp
  src/pixels/s3tc/decode.cpp
  src/pixels/s3tc/encode.cpp
  src/pixels/s3tc/pack.cpp
  src/read.cpp
  src/write.cpp
  src/write_relay.cpp)
target_include_directories(sunbake_formats PRIVATE src)
target_include_directories(sunbake_formats SYSTEM PRIVATE ${SUNBAKE_STB})
target_link_libraries(sunbake_formats
  PUBLIC sunbake::image
  PRIVATE sunbake_platform sunbake_simd GIF::GIF JPEG::JPEG PNG::PNG PkgConfig::sunbake_libdeflate
          PkgConfig::sunbake_libzip PkgConfig::sunbake_libzstd)
target_compile_definitions(sunbake_formats PRIVATE
  SUNBAKE_MODULE_NAME="sunbake_oiio${CMAKE_SHARED_MODULE_SUFFIX}"
  SUNBAKE_MODULE_FROM_PROGRAM="${SUNBAKE_MODULE_FROM_PROGRAM}")

sunbake_mark_kernels(src/pixels/blocks/lanes/descent.cpp src/pixels/blocks/lanes/fit.cpp)

if(SUNBAKE_OPENIMAGEIO)
  add_subdirectory(oiio)
endif()
