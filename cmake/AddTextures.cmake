# sunbake_add_textures(NAME SOURCES file... OUTPUT_DIR folder [BASE_DIR folder] [OPTIONS flag...])
#
# Makes the target NAME, part of `all`, with one rule for each source. SOURCES are relative to the
# current source folder, and OUTPUT_DIR to the current build folder. OPTIONS go to `sunbake bake`.
# With BASE_DIR, the folders between it and each source are mirrored in OUTPUT_DIR.

# The values that a list of bake's flags gives to `--flag`.
function(_sunbake_values result flag)
  string(REGEX MATCHALL "(^|;)--${flag}[=;][^;]+" values "${ARGN}")
  string(REGEX REPLACE "--${flag}[=;]" ";" values "${values}")
  list(FILTER values EXCLUDE REGEX "^$")
  set(${result} "${values}" PARENT_SCOPE)
endfunction()

# What follows NAME in each output that a list of bake's flags asks for.
function(_sunbake_endings result)
  _sunbake_values(formats format ${ARGN})
  _sunbake_values(engines for ${ARGN})
  _sunbake_values(suffixes suffix ${ARGN})
  string(TOLOWER "${formats}" formats)
  string(REPLACE "," ";" formats "${formats}")
  if("same" IN_LIST formats OR (engines AND NOT formats))
    message(FATAL_ERROR "sunbake_add_textures must know its outputs: name their kind with --format")
  endif()
  if(NOT formats)
    set(formats ktx2)
  endif()
  list(REMOVE_DUPLICATES formats)
  list(POP_BACK suffixes suffix)
  list(TRANSFORM formats PREPEND "${suffix}.")
  set(${result} ${formats} PARENT_SCOPE)
endfunction()

# The detail picture that a ring file refers to, if it has one.
function(_sunbake_detail_picture result ring_file)
  set(${result} "" PARENT_SCOPE)
  if(NOT EXISTS "${ring_file}")
    return()  # another rule makes it
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${ring_file}")
  file(READ "${ring_file}" text)
  if(text MATCHES "(^|\n)[^#\n]*picture[ \t]*=[ \t]*(\"([^\"\n]+)\"|'([^'\n]+)')")
    string(REGEX REPLACE "\\\\+" "/" picture "${CMAKE_MATCH_3}${CMAKE_MATCH_4}")
    cmake_path(GET ring_file PARENT_PATH folder)
    cmake_path(ABSOLUTE_PATH picture BASE_DIRECTORY "${folder}")
    set(${result} "${picture}" PARENT_SCOPE)
  endif()
endfunction()

function(sunbake_add_textures name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "OUTPUT_DIR;BASE_DIR" "SOURCES;OPTIONS")
  if(DEFINED arg_UNPARSED_ARGUMENTS OR NOT DEFINED arg_SOURCES OR NOT DEFINED arg_OUTPUT_DIR)
    message(FATAL_ERROR
      "usage: sunbake_add_textures(NAME SOURCES file... OUTPUT_DIR folder [BASE_DIR folder] [OPTIONS flag...])")
  endif()
  cmake_path(ABSOLUTE_PATH arg_OUTPUT_DIR BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
  _sunbake_endings(endings ${arg_OPTIONS})

  set(all_outputs "")
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    if(IS_DIRECTORY "${source}")
      message(FATAL_ERROR "${name}: ${source} is a folder; list its files, or use file(GLOB)")
    endif()
    cmake_path(GET source STEM LAST_ONLY stem)
    set(detail_picture "")
    string(TOLOWER "${source}" lower_case_source)
    if(lower_case_source MATCHES "\\.rings\\.toml$")
      cmake_path(GET stem STEM LAST_ONLY stem)
      _sunbake_detail_picture(detail_picture "${source}")
    endif()

    set(folder "${arg_OUTPUT_DIR}")
    if(DEFINED arg_BASE_DIR)
      cmake_path(ABSOLUTE_PATH arg_BASE_DIR NORMALIZE)
      cmake_path(IS_PREFIX arg_BASE_DIR "${source}" is_below)
      if(NOT is_below)
        message(FATAL_ERROR "${name}: ${source} is not below BASE_DIR, ${arg_BASE_DIR}")
      endif()
      cmake_path(RELATIVE_PATH source BASE_DIRECTORY "${arg_BASE_DIR}" OUTPUT_VARIABLE way)
      cmake_path(GET way PARENT_PATH way)
      cmake_path(APPEND folder "${way}")
    endif()

    set(outputs "")
    foreach(ending IN LISTS endings)
      cmake_path(APPEND folder "${stem}${ending}" OUTPUT_VARIABLE output)
      if(output IN_LIST all_outputs)
        message(FATAL_ERROR "${name}: two sources would both be baked to ${output}; BASE_DIR keeps their folders")
      endif()
      # `bake` would refuse, but `clean` would then delete the source.
      if(output STREQUAL source)
        message(FATAL_ERROR "${name}: baking would overwrite ${source}; use another OUTPUT_DIR")
      endif()
      list(APPEND outputs "${output}")
    endforeach()

    add_custom_command(OUTPUT ${outputs}
      COMMAND sunbake::sunbake bake "${source}" -o "${folder}" --quiet ${arg_OPTIONS}
      DEPENDS "${source}" ${detail_picture} sunbake::sunbake
      COMMENT "Baking ${stem}"
      VERBATIM)
    list(APPEND all_outputs ${outputs})
  endforeach()
  add_custom_target(${name} ALL DEPENDS ${all_outputs})
endfunction()
