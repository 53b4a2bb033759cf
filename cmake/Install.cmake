# The install tree, its CMake package, and the .deb and tarball. No path in them is absolute.

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/sunbake)

# One export file each, so that a project needs the dependencies of only those that it links.
function(sunbake_install_export target export)
  install(TARGETS ${target} EXPORT sunbake-${export} RUNTIME COMPONENT programs)
  install(EXPORT sunbake-${export} NAMESPACE sunbake:: DESTINATION ${package_dir})
endfunction()

sunbake_install_export(sunbake program)
foreach(library image formats bake pipeline draw_list runtime)
  if(TARGET sunbake_${library})
    sunbake_install_export(sunbake_${library} ${library})
    get_target_property(folder sunbake_${library} SOURCE_DIR)
    install(DIRECTORY ${folder}/include/ TYPE INCLUDE)
  endif()
endforeach()
install(TARGETS sunbake_platform EXPORT sunbake-formats)  # linked by it, and with no public header
install(TARGETS sunbake_text EXPORT sunbake-formats)  # likewise
sunbake_install_export(sunbake_simd simd)  # likewise
sunbake_install_export(sunbake_toml toml)
if(TARGET sunbake-view)
  install(TARGETS sunbake-view RUNTIME COMPONENT programs)
endif()
if(TARGET sunbake_oiio)
  install(TARGETS sunbake_oiio LIBRARY DESTINATION ${SUNBAKE_INSTALL_MODULEDIR})
endif()
install(DIRECTORY docs TYPE DOC COMPONENT manual)
install(FILES CHANGELOG.md README.md TYPE DOC COMPONENT manual)
foreach(linked runtime/example/embed.cpp runtime/example/street_flares.cpp
               testdata/lens/lensburst.rings.toml testdata/lens/lensstreak.rings.toml
               testdata/scenes/aurora.glsl testdata/sunbake.toml tests/bake/quality.tsv
               testdata/sunflare1.tga testdata/sunlayer1.tga)  # The pages name these.
  cmake_path(GET linked PARENT_PATH folder)
  install(FILES ${linked} DESTINATION ${CMAKE_INSTALL_DOCDIR}/${folder} COMPONENT manual)
endforeach()

include(CMakePackageConfigHelpers)
write_basic_package_version_file(package/sunbake-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/sunbake-config.cmake cmake/AddTextures.cmake
              ${PROJECT_BINARY_DIR}/package/sunbake-config-version.cmake
        DESTINATION ${package_dir})

if(PROJECT_IS_TOP_LEVEL AND NOT WIN32)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_PACKAGE_VENDOR "The sunbake developers")
  set(CPACK_PACKAGE_CONTACT ${CPACK_PACKAGE_VENDOR})
  set(CPACK_PACKAGE_DESCRIPTION "Finds the rings that a small sun or lens flare texture is made of, and redraws them
finer as KTX2, DDS, PNG and other files. Holds the programs, and the C++ libraries
with their CMake package.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # What dpkg-shlibdeps cannot see: what the static libraries link, and what SDL loads at run time.
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
      "pkg-config, libdeflate-dev, libfmt-dev, libgif-dev, libhwy-dev, libjpeg-dev, \
libpng-dev, libtbb-dev, libtomlplusplus-dev, libutf8proc-dev, libxxhash-dev, libzip-dev, libzstd-dev")
  if(SUNBAKE_RUNTIME)
    string(APPEND CPACK_DEBIAN_PACKAGE_RECOMMENDS ", libepoxy-dev, libgl1-mesa-dri")
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libgl1")
  endif()
  include(CPack)
endif()
