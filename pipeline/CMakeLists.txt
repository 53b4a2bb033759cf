find_package(fmt REQUIRED GLOBAL)
find_package(TBB REQUIRED GLOBAL)
sunbake_find_pkg_config(libxxhash)

sunbake_add_library(pipeline
  calls/bake.cpp
  calls/build.cpp
  calls/check.cpp
  calls/run.cpp
  calls/scan.cpp
  examine/box_filter.cpp
  examine/change.cpp
  examine/findings.cpp
  examine/inspect.cpp
  examine/preview.cpp
  examine/proof.cpp
  examine/review.cpp
  examine/rings.cpp
  examine/spots.cpp
  examine/swatch.cpp
  examine/view.cpp
  jobs/claims.cpp
  jobs/clashes.cpp
  jobs/destination.cpp
  jobs/edits.cpp
  jobs/guides.cpp
  jobs/jobs.cpp
  jobs/outputs.cpp
  jobs/parallel.cpp
  lock/hash.cpp
  lock/lock_file.cpp
  lock/orphans.cpp
  lock/turn.cpp
  manifest/depfile.cpp
  manifest/entries.cpp
  manifest/manifest.cpp
  manifest/marks.cpp
  manifest/watch.cpp
  planning/animations.cpp
  planning/budget.cpp
  planning/planning.cpp
  records/bake_record.cpp
  records/ownership.cpp
  records/record.cpp
  results/causes.cpp
  results/junit.cpp
  results/results.cpp
  results/verdict.cpp
  rings/detail_picture.cpp
  rings/ring_export.cpp
  rings/ring_file.cpp
  rings/ring_model.cpp
  rings/ring_text.cpp
  rings/ring_values.cpp
  rings/typed_colour.cpp
  scan/effect_names.cpp
  scan/effect_pixels.cpp
  scan/load_order.cpp
  scan/scan_manifest.cpp
  settings/combination.cpp
  settings/presets.cpp
  settings/table.cpp
  settings/values.cpp
  sizes/fitting.cpp
  sizes/resize.cpp
  sources/cell_edits.cpp
  sources/colour_key.cpp
  sources/guide_picture.cpp
  sources/load.cpp
  sources/name_index.cpp
  sources/names.cpp
  sources/places.cpp
  sources/search.cpp
  sources/selection.cpp
  sources/source_file.cpp
  sources/spelling.cpp
  sources/warnings.cpp
  steps/bake_finder.cpp
  steps/bake_job.cpp
  steps/build_job.cpp
  steps/check_job.cpp
  steps/cutout.cpp
  steps/measure.cpp
  steps/plan.cpp
  steps/png_mips.cpp
  steps/redraw.cpp
  steps/target.cpp
  steps/target_writer.cpp)
target_link_libraries(sunbake_pipeline
  PUBLIC sunbake::bake sunbake::formats
  PRIVATE sunbake_platform sunbake_toml fmt::fmt TBB::tbb
          PkgConfig::sunbake_libxxhash)

# For this project's programs, which also use the headers of api/, and its tests, which use any.
add_library(sunbake_pipeline_internals INTERFACE)
target_link_libraries(sunbake_pipeline_internals
  INTERFACE sunbake::pipeline sunbake_platform sunbake_toml)

# Hashing the outputs is most of a build with nothing to do, and some builds of xxHash have AVX2.
include(CheckCXXSymbolExists)
block()
  set(CMAKE_REQUIRED_LIBRARIES PkgConfig::sunbake_libxxhash)
  check_cxx_symbol_exists(XXH3_128bits_dispatch xxh_x86dispatch.h SUNBAKE_XXHASH_DISPATCH)
endblock()
if(SUNBAKE_XXHASH_DISPATCH)
  set_source_files_properties(lock/hash.cpp PROPERTIES COMPILE_DEFINITIONS SUNBAKE_XXHASH_DISPATCH)
endif()
