#include "sheet/analyse_sheet.hpp"

#include <utility>

#include "numeric/colour.hpp"
#include "numeric/parallel.hpp"
#include "numeric/pictures.hpp"
#include "sheet/layout.hpp"
#include "sunbake/check.hpp"

namespace sunbake::baking {
namespace {

/// The colour of all that lies between the cells, if it has just one.
std::optional<Rgba> even_rest(const Source& sheet) {
  Grid<std::uint8_t> covered(sheet.light.size());
  for (const Rect& cell : sheet.cells) {
    for (int y = cell.y; y < cell.bottom(); ++y)
      std::fill_n(&covered(cell.x, y), cell.size.width, 1);
  }
  std::optional<Rgba> colour;
  for (std::size_t i = 0; i < covered.size().area(); ++i) {
    if (covered.values()[i] != 0) continue;
    const Rgba& texel = sheet.light.values()[i];
    if (colour.value_or(texel) != texel) return std::nullopt;
    colour = texel;
  }
  return colour.value_or(black_of(sheet.alpha));
}

const Model* given_model(const Source& sheet, int cell) {
  const auto found = std::ranges::find(sheet.drawn_cells, sheet.cells[cell], &Cell::rect);
  return found != sheet.drawn_cells.end() ? &found->model : nullptr;
}

Source uncut(Source sheet) {
  sheet.cells.clear();
  sheet.wrap = {};
  return sheet;
}

/// What the cells are laid over. Nothing there is worth a fit.
Model backing_of(const Source& sheet) {
  const std::optional<Rgba> rest = even_rest(sheet);
  Model model = find_model(uncut(sheet), {.method = Method::filter, .scale = 1}).model;
  if (rest) model.detail = {};
  if (rest && *rest != black_of(sheet.alpha)) model.profile = {{0, *rest}};
  return model;
}

bool passes_check(const Source& source, const Model& model, int scale) {
  const Encoding as_drawn{texture_info(model, {.scale = scale})};
  return draw_and_check(source, model, {.scale = scale}, {&as_drawn, 1}).front().passed();
}

/// One bad fit must not cost the other cells theirs. But a cell may pass alone and fail in its
/// sheet, so if that is not enough, all are redone.
void redo_failing_safely(const Source& sheet, const AnalysisOptions& safe, Model& model) {
  std::vector<std::uint8_t> is_redone(model.cells.size());
  for (const bool all : {false, true}) {
    parallel_for(static_cast<int>(is_redone.size()), [&](int i) {
      if (is_redone[i] != 0 || given_model(sheet, i) != nullptr) return;
      const Source cell = cell_of(sheet, sheet.cells[i]);
      if (!all && passes_check(cell, model.cells[i].model, safe.scale)) return;
      model.cells[i].model = analyse(cell, safe).model;
      is_redone[i] = 1;
    });
    if (all || (std::ranges::count(is_redone, 1) > 0 && passes_check(sheet, model, safe.scale)))
      return;
  }
}

AnalysisOptions with_fit(AnalysisOptions options) {
  options.safe = false;
  return options;
}

}  // namespace

Analysis find_sheet_model(const Source& sheet, const AnalysisOptions& options) {
  Analysis whole{.model = backing_of(sheet)};
  std::vector<Analysis> cells(sheet.cells.size());
  std::vector<double> weights(cells.size());
  parallel_for(static_cast<int>(cells.size()), [&](int i) {
    const Source source = cell_of(sheet, sheet.cells[i]);
    const Model* given = given_model(sheet, i);
    cells[i] = given != nullptr ? Analysis{*given} : find_model(source, with_fit(options));
    weights[i] = variance(source.light) * static_cast<double>(source.light.size().area());
  });

  double total = 0;
  double not_round = 0;
  whole.fell_back = true;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    Analysis& cell = cells[i];
    total += weights[i];
    not_round += weights[i] * cell.not_round;
    whole.point_sampled |= cell.point_sampled;
    whole.dithered |= cell.dithered;
    whole.fell_back &= cell.fell_back || weights[i] == 0;
    whole.model.cells.push_back({sheet.cells[i].x, sheet.cells[i].y, std::move(cell.model)});
  }
  whole.not_round = total > 0 ? static_cast<float>(not_round / total) : 0;
  return whole;
}

void restore_sheet_light(const Source& sheet, const AnalysisOptions& options, Model& model) {
  std::vector<Cell> cells = std::exchange(model.cells, {});
  if (!model.detail.empty())
    restore_light(uncut(sheet), {.method = Method::filter, .scale = options.scale}, model);
  parallel_for(static_cast<int>(cells.size()), [&](int i) {
    if (given_model(sheet, i) == nullptr)
      restore_light(cell_of(sheet, sheet.cells[i]), with_fit(options), cells[i].model);
  });
  model.cells = std::move(cells);
  if (options.safe && options.method == Method::fit) redo_failing_safely(sheet, options, model);
}

}  // namespace sunbake::baking
