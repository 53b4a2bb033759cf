add_library(sunbake_runtime_fixtures STATIC busy_scene.cpp fixtures.cpp)
sunbake_configure_target(sunbake_runtime_fixtures)
target_link_libraries(sunbake_runtime_fixtures PUBLIC sunbake::runtime sunbake::formats sunbake_test_support)

# The rules, with no OpenGL. Some of their worked examples are of a single private step.
sunbake_add_tests(runtime
  SOURCES landscape_test.cpp planets_test.cpp sky_test.cpp sun_test.cpp textures_test.cpp
          world_test.cpp
  LIBRARIES sunbake_runtime_fixtures)
target_include_directories(runtime_tests PRIVATE ${PROJECT_SOURCE_DIR}/runtime/src)

sunbake_add_tests(runtime_budget SOURCES budget_test.cpp LIBRARIES sunbake_runtime_fixtures)
