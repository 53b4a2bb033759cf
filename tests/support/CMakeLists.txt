find_package(Catch2 REQUIRED GLOBAL)

add_library(sunbake_test_support STATIC main.cpp files.cpp)
sunbake_configure_target(sunbake_test_support)
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # holds Catch2 itself
target_include_directories(sunbake_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(sunbake_test_support PUBLIC Catch2::Catch2)
target_compile_definitions(sunbake_test_support PRIVATE
  SUNBAKE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SUNBAKE_BINARY_DIR="${PROJECT_BINARY_DIR}")
# Catch2's macros take far longer to optimise than to run.
target_compile_options(sunbake_test_support PUBLIC -O0)

# Declares a test program, with one ctest entry "NAME: test case" for each of its test cases.
#   sunbake_add_tests(NAME SOURCES files... LIBRARIES targets...)
function(sunbake_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  sunbake_add_program(${name}_tests ${arg_SOURCES})
  set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_link_libraries(${name}_tests PRIVATE sunbake_test_support ${arg_LIBRARIES})
  include(${Catch2_DIR}/Catch.cmake)
  if(SUNBAKE_SANITIZE)
    set(only TEST_SPEC "~[slow]")  # measurements that take minutes there, of code that others run
  endif()
  catch_discover_tests(${name}_tests ${only} TEST_PREFIX "${name}: " PROPERTIES SKIP_RETURN_CODE 77)
endfunction()
