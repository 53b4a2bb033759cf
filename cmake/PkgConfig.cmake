# Finds each named pkg-config module, as the target PkgConfig::sunbake_NAME. The prefix keeps clear
# of the targets of a project that includes this one.
function(sunbake_find_pkg_config)
  find_package(PkgConfig REQUIRED)
  foreach(module IN LISTS ARGN)
    pkg_check_modules(sunbake_${module} REQUIRED IMPORTED_TARGET GLOBAL ${module})
  endforeach()
endfunction()
