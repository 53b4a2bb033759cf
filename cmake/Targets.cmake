# How every target of this project is compiled.

if(SUNBAKE_SANITIZE OR SUNBAKE_FUZZERS)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)  # an index past a span or an array, but in its buffer
endif()
if(SUNBAKE_FUZZERS)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

function(sunbake_configure_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor
    -Wno-missing-field-initializers  # designated initialisers leave the defaults out
    $<$<BOOL:${SUNBAKE_WERROR}>:-Werror>
    $<$<CONFIG:>:-O2>                # fetched by a project that names no build type
    -ffp-contract=off                # a fused multiply-add would make the bytes depend on the CPU
    -fno-math-errno -fno-trapping-math  # change no value, and let loops vectorise
    -fno-semantic-interposition)     # or -fPIC forbids inlining within a file
endfunction()

# Declares the exported library sunbake::NAME, with its public headers in ./include.
function(sunbake_add_library name)
  add_library(sunbake_${name} STATIC ${ARGN})
  add_library(sunbake::${name} ALIAS sunbake_${name})
  sunbake_configure_target(sunbake_${name})
  set_target_properties(sunbake_${name} PROPERTIES EXPORT_NAME ${name})
  target_include_directories(sunbake_${name} PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endfunction()

function(sunbake_add_program name)
  add_executable(${name} ${ARGN})
  sunbake_configure_target(${name})
endfunction()
