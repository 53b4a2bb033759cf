# How every target of this project is compiled.

if(SUNBAKE_SANITIZE OR SUNBAKE_FUZZERS)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)  # an index past a span or an array, but in its buffer
endif()
if(SUNBAKE_FUZZERS)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# Most of a source's time goes to the system's headers, so those of one folder are compiled as one.
# Their private names must therefore differ.
function(sunbake_unite_sources target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${SUNBAKE_UNITY} UNITY_BUILD_MODE GROUP
    UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    set(group top)
    if(source MATCHES "^(src/)?([a-z_]+)/" AND NOT CMAKE_MATCH_2 STREQUAL "src")
      set(group ${CMAKE_MATCH_2})
    endif()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# For sources that Highway includes again for each instruction set.
function(sunbake_mark_kernels)
  set_source_files_properties(${ARGN} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  if(SUNBAKE_SANITIZE OR SUNBAKE_FUZZERS)
    # Highway then forces no inlining, with which the instrumented kernels take minutes to compile.
    set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS -U__OPTIMIZE__)
  endif()
endfunction()

# For code that takes long to optimise and runs for microseconds, such as that over CLI11 or JSON.
function(sunbake_optimise_lightly target)
  target_compile_options(${target} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O1>)
endfunction()

function(sunbake_configure_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
  sunbake_unite_sources(${target})
  if(WIN32)
    target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN SDL_MAIN_HANDLED)
  endif()
  # A fused multiply-add would make the bytes depend on the CPU. MSVC makes none unless it is asked.
  if(MSVC)
    target_compile_options(${target} PRIVATE /utf-8 /bigobj /fp:precise
      $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
    return()
  endif()
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor
    -Wno-missing-field-initializers  # designated initialisers leave the defaults out
    $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>  # takes a united source for a header
    $<$<BOOL:${SUNBAKE_WERROR}>:-Werror>
    $<$<CONFIG:>:-O2>                # fetched by a project that names no build type
    -ffp-contract=off
    -fno-math-errno -fno-trapping-math  # change no value, and let loops vectorise
    -fno-semantic-interposition)     # or -fPIC forbids inlining within a file
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC spills AVX registers as if Windows' stack were aligned for them: its bug 54412.
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move)
  endif()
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
  if(WIN32)  # as much stack as Linux gives
    target_link_options(${name} PRIVATE $<IF:$<BOOL:${MSVC}>,/STACK:8388608,-Wl$<COMMA>--stack=8388608>)
  endif()
endfunction()
