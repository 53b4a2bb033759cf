# `./dev fuzz` builds and runs these. Other builds only compile them, so that they do not rot.

sunbake_add_program(fuzz_seeds seeds.cpp ../formats/old_samples.cpp
  ../formats/quake_samples.cpp ../formats/samples.cpp)
set_target_properties(fuzz_seeds PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_include_directories(fuzz_seeds PRIVATE ..)
target_link_libraries(fuzz_seeds PRIVATE sunbake::formats)

add_library(fuzz_entry OBJECT entry.cpp)
sunbake_configure_target(fuzz_entry)
target_include_directories(fuzz_entry PUBLIC ${PROJECT_SOURCE_DIR}/formats/src)
target_link_libraries(fuzz_entry PUBLIC sunbake::formats sunbake_platform)

add_custom_target(fuzzers DEPENDS fuzz_seeds)
foreach(reader tga ktx2 dds bmp pcx gif spr zip pak bc7 block_encoders)
  if(SUNBAKE_FUZZERS)
    add_executable(fuzz_${reader} ${reader}.cpp)
    set_target_properties(fuzz_${reader} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz_${reader} OBJECT ${reader}.cpp)
  endif()
  sunbake_configure_target(fuzz_${reader})
  target_link_libraries(fuzz_${reader} PRIVATE fuzz_entry)
  add_dependencies(fuzzers fuzz_${reader})
endforeach()
