#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>

#include "cli/view/edit/bench.hpp"
#include "cli/view/edit/ring_controls.hpp"
#include "cli/view/pictures/picture_pair.hpp"
#include "sunbake/pixels.hpp"
#include "text/figures.hpp"

namespace sunbake::view {
namespace {

using namespace pipeline;

/// Of the three colours together, in a part of a texture's source.
double light_in(const Texture& texture, const Rect& part) {
  const TextureInfo& info = texture.info;
  const int scale = info.size.width / info.source_size.value_or(info.size).width;
  const Grid<Rgba8> texels = decode_level<Rgba8>(texture, 0);
  std::array<double, 256> light_of_code{};
  for (int code = 0; code < 256; ++code)
    light_of_code[code] = light_of(Rgba::all(code), AlphaMode::opaque, info.colour_space)[0];
  double total = 0;
  for (int y = part.y * scale; y < part.bottom() * scale; ++y) {
    for (const auto& [red, green, blue, alpha] :
         texels.row(y).subspan(part.x * scale, part.size.width * scale))
      total += (light_of_code[red] + light_of_code[green] + light_of_code[blue]) *
               (info.alpha == AlphaMode::straight ? alpha / 255.0 : 1);
  }
  return total / (static_cast<double>(part.size.area()) * scale * scale);
}

/// One of the two pictures.
struct Side {
  void set(Texture texture, const Rect& shown) {
    blend = texture.info.alpha == AlphaMode::straight ? runtime::FlareBlend::over
                                                      : runtime::FlareBlend::add;
    light = light_in(texture, part = shown);
    textures.set("picture", std::move(texture));
  }

  Exhibit exhibit(Size view, bool alone, std::string caption) {
    const double across = 1.0 * view.width / view.height;
    const double shape = 1.0 * part.size.width / part.size.height;
    const std::array whole{
        Role{0, std::min(across / std::min(shape, 1.0), std::max(shape, 1.0)), 1}};
    runtime::Flare flare{.off_screen = true};
    for (const Role& role : alone ? std::span<const Role>(whole) : sun_and_ghosts) {
      runtime::FlareElement& element = flare.elements.emplace_back(role.element_for(part.size));
      element.texture = "picture";
      element.rect = part;
      element.blend = blend;
    }
    return {&sun_view, std::move(flare), std::move(caption)};
  }

  runtime::Textures textures;
  SunView sun_view{textures, runtime::Magnify::bilinear};
  Rect part;
  runtime::FlareBlend blend = runtime::FlareBlend::add;
  double light = 0;
};

/// Columns and rows, unless its cells are no grid.
std::optional<Size> grid_of(const RingDocument& document) {
  const Size sheet = document.whole.size;
  if (document.cells.empty()) return Size{1, 1};
  const Size first = document.cells.front().size;
  if (first.area() * document.cells.size() != sheet.area()) return std::nullopt;
  return Size{sheet.width / first.width, sheet.height / first.height};
}

class RingBench : public Bench {
 public:
  explicit RingBench(RingWork work)
      : work_(std::move(work)), grid_(grid_of(work_.opened()).value_or(Size{1, 1})) {
    const std::optional<Original>& source = work_.draft().original;
    try {
      if (source) true_original_ = with_mips(source->picture);
    } catch (const Error&) {
      caption_ = "Its source cannot be read, so this is the file as it was opened";
    }
    show_original(0);
  }

  Work& work() override { return work_; }
  bool is_picture() const override { return true; }
  std::vector<std::filesystem::path> files_to_bake() override { return work_.files_to_bake(); }
  Original* original() override {
    std::optional<Original>& source = work_.draft().original;
    return source ? &*source : nullptr;
  }

  Opener show_controls() override {
    Opener recut = show_cells();
    controls_.show(work_.draft(), cell_);
    return recut;
  }

  std::array<Exhibit, 2> exhibits(Size view, bool alone) override {
    if (RingDocument part = part_of(work_.draft(), shown_cell_); part != shown_) {
      edit_.set(preview_of(part), {0, 0, part.whole.size});
      shown_ = std::move(part);
    }
    const std::string change =
        original_.light > 0
            ? fmt::format("{:+.1f}%",
                          std::round(1000 * (edit_.light / original_.light - 1)) / 10 + 0.0)
            : "added";
    return {original_.exhibit(view, alone, caption_),
            edit_.exhibit(view, alone, "Edit: light " + change)};
  }

 private:
  void show_original(std::size_t cell) {
    shown_cell_ = cell;
    const RingDocument part = part_of(work_.opened(), cell);
    if (!true_original_ || !part.original)
      return original_.set(preview_of(part), {0, 0, part.whole.size});
    const Size size = true_original_->info.size;
    Rect shown = part.original->part.value_or(Rect{0, 0, size});
    if (shown.right() > size.width || shown.bottom() > size.height) shown = {0, 0, size};
    original_.set(*true_original_, shown);
    caption_ = fmt::format("Original: {}, {}", part.original->picture.filename().string(),
                           size_text(shown.size));
  }

  Opener show_cells() {
    const std::vector<Drawing>& cells = work_.draft().cells;
    if (!cells.empty() || work_.is_from_picture())
      heading(cells.empty() ? "Cells, if it holds several sprites"
                            : "Cells (point at one to see it)");
    std::optional<std::size_t> pointed;
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      const std::string label =
          fmt::format("{:>2}{}", cell, cells[cell] != work_.opened().cells[cell] ? '*' : ' ');
      if (cell > 0) same_line_if_room(label);
      if (choice_button(fmt::format("{}###{}", label, cell), cell == cell_)) cell_ = cell;
      if (ImGui::IsItemHovered()) pointed = cell;
    }
    if (pointed.value_or(cell_) != shown_cell_) show_original(pointed.value_or(cell_));
    const Original* source = original();
    if (!work_.is_from_picture() || source == nullptr) return {};
    ImGui::SetNextItemWidth(6 * ImGui::GetFontSize());
    std::array typed{grid_.width, grid_.height};
    ImGui::InputInt2("Columns, rows", typed.data());
    grid_ = {typed[0], typed[1]};
    ImGui::SameLine();
    ImGui::BeginDisabled(grid_ == grid_of(work_.opened()));
    const bool is_cut = ImGui::Button("Cut");
    ImGui::EndDisabled();
    if (!is_cut) return {};
    return
        [picture = source->picture, grid = grid_] { return ring_bench(RingWork(picture, grid)); };
  }

  RingWork work_;
  RingControls controls_;
  std::size_t cell_ = 0;
  std::size_t shown_cell_ = 0;
  Size grid_;  ///< As typed.
  std::optional<Texture> true_original_;
  std::string caption_ = "As it was opened";
  Side original_;
  Side edit_;
  RingDocument shown_;
};

}  // namespace

std::unique_ptr<Bench> ring_bench(RingWork work) {
  return std::make_unique<RingBench>(std::move(work));
}

}  // namespace sunbake::view
