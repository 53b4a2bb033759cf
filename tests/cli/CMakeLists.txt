# Runs the real program, for these tests and the artists'.
add_library(sunbake_cli_test_support STATIC support/process.cpp support/project.cpp)
sunbake_configure_target(sunbake_cli_test_support)
target_link_libraries(sunbake_cli_test_support
  PUBLIC formats_samples sunbake_test_support nlohmann_json::nlohmann_json)
add_dependencies(sunbake_cli_test_support sunbake)

sunbake_add_tests(cli
  SOURCES archives_test.cpp bad_input_test.cpp bake_test.cpp build_test.cpp check_test.cpp
          defaults_test.cpp depfile_test.cpp gate_test.cpp old_games_test.cpp ownership_test.cpp
          planning_test.cpp presets_test.cpp reports_test.cpp safety_test.cpp scan_test.cpp
          sheets_test.cpp
          sizes_test.cpp terminal_test.cpp
  LIBRARIES formats_samples sunbake_pipeline_internals sunbake_cli_test_support)
