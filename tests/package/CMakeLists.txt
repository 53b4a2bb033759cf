# Each test builds game/ in a folder outside the checkout, against sunbake got in another way.

# Here only so that the linter has its flags.
add_library(package_game OBJECT EXCLUDE_FROM_ALL game/main.cpp game/own_back_end.cpp)
sunbake_configure_target(package_game)
set_target_properties(package_game PROPERTIES UNITY_BUILD OFF)
target_link_libraries(package_game PRIVATE sunbake::bake sunbake::draw_list sunbake::formats)

if(SUNBAKE_SANITIZE OR NOT SUNBAKE_INSTALL)
  return()  # an outside project could not link these libraries
endif()

function(sunbake_add_package_test case description)
  add_test(NAME "package: ${description}"
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${case} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
  # Installing writes a list of files into the build folder.
  set_tests_properties("package: ${description}" PROPERTIES
    SKIP_RETURN_CODE 77 RESOURCE_LOCK install_manifest
    ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}")
endfunction()

sunbake_add_package_test(installed "an install works after it is moved")
sunbake_add_package_test(packages "the .deb and the tarball hold a working install")
