find_package(Eigen3 REQUIRED NO_MODULE)  # 3.3 or later; version 5 refuses a request for 3.3
find_package(TBB REQUIRED)

sunbake_add_library(bake
  src/analyse.cpp
  src/check/check_kernels.cpp
  src/check/checker.cpp
  src/check/draw_and_check.cpp
  src/check/level_sums.cpp
  src/check/light_check.cpp
  src/check/likeness.cpp
  src/check/mip_match.cpp
  src/check/terraces.cpp
  src/detail/blending_slack.cpp
  src/detail/compose.cpp
  src/detail/detail.cpp
  src/detail/envelope.cpp
  src/detail/learned/colour_axes.cpp
  src/detail/learned/convolution.cpp
  src/detail/learned/features.cpp
  src/detail/learned/network.cpp
  src/detail/proposals.cpp
  src/detail/rays/cross_section.cpp
  src/detail/rays/rays.cpp
  src/detail/rays/tint.cpp
  src/detail/residual.cpp
  src/detail/ring_trials.cpp
  src/draw/draw.cpp
  src/draw/frames.cpp
  src/draw/kernels.cpp
  src/draw/layer.cpp
  src/draw/margin.cpp
  src/draw/mips.cpp
  src/draw/painter.cpp
  src/draw/ring_table.cpp
  src/draw/scale_gains.cpp
  src/draw/starburst.cpp
  src/draw/strip_builder.cpp
  src/edit/detail_edits.cpp
  src/edit/guide.cpp
  src/edit/replace_cell.cpp
  src/fit/edges/edges.cpp
  src/fit/edges/sampling.cpp
  src/fit/fit.cpp
  src/fit/profile/curve_prior.cpp
  src/fit/profile/ring_curve.cpp
  src/fit/profile/ring_fit.cpp
  src/fit/profile/samples.cpp
  src/fit/profile/tidy_profile.cpp
  src/fit/shape/geometry.cpp
  src/fit/shape/shape_guess.cpp
  src/light/back_projection.cpp
  src/light/offset.cpp
  src/model/cells.cpp
  src/model/profile.cpp
  src/model/ring_metric.cpp
  src/model/validate.cpp
  src/numeric/codes.cpp
  src/numeric/filters.cpp
  src/numeric/parallel.cpp
  src/numeric/pictures.cpp
  src/prepare/fade_border.cpp
  src/prepare/prepare.cpp
  src/rings/bins.cpp
  src/rings/centre.cpp
  src/rings/recipe.cpp
  src/rings/steps.cpp
  src/sheet/analyse_sheet.cpp
  src/sheet/components.cpp
  src/sheet/grid.cpp
  src/sheet/ink.cpp
  src/sheet/layout.cpp
  src/sheet/loose.cpp
  src/sheet/one_flare.cpp
  src/sheet/strip.cpp
  src/source/depth.cpp
  src/source/rounding.cpp
  src/source/storage_signs.cpp
  src/source/straight_colour.cpp
  src/source/strays.cpp
  src/source/tiling.cpp)
set_source_files_properties(src/check/check_kernels.cpp src/detail/learned/convolution.cpp
  src/draw/kernels.cpp src/numeric/filters.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(sunbake_bake PRIVATE src)
target_link_libraries(sunbake_bake
  PUBLIC sunbake::image
  PRIVATE sunbake_simd TBB::tbb $<BUILD_INTERFACE:Eigen3::Eigen>)
# Sums in one fixed order on every architecture.
target_compile_definitions(sunbake_bake PRIVATE EIGEN_DONT_VECTORIZE)

add_subdirectory(learn)
