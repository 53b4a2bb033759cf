sunbake_add_tests(pipeline
  SOURCES calls_test.cpp manifest_test.cpp ring_export_test.cpp ring_file_test.cpp ring_look_test.cpp search_test.cpp
  LIBRARIES sunbake_pipeline_internals sunbake_cli_test_support)

# A program of its own, so that renewing the table builds no other test.
sunbake_add_tests(hashes
  SOURCES texel_hashes_test.cpp
  LIBRARIES sunbake_cli_test_support PkgConfig::sunbake_libxxhash)
target_include_directories(hashes_tests PRIVATE ${PROJECT_SOURCE_DIR})

add_custom_target(renew-hashes
  COMMAND ${CMAKE_COMMAND} -E env SUNBAKE_RENEW_HASHES=1 $<TARGET_FILE:hashes_tests> VERBATIM)
