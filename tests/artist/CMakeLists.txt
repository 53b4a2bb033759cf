sunbake_add_tests(stand_ins SOURCES stand_ins_test.cpp LIBRARIES sunbake_stand_ins sunbake::formats)
