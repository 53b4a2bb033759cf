sunbake_add_tests(artist
  SOURCES edits_test.cpp guide_test.cpp inspect_test.cpp report_test.cpp
  LIBRARIES sunbake_cli_test_support)

sunbake_add_tests(stand_ins SOURCES stand_ins_test.cpp LIBRARIES sunbake_stand_ins sunbake::formats)
