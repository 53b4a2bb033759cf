#include "formats/cells_text.hpp"

#include <charconv>

#include "io/errors.hpp"

namespace sunbake::formats {
namespace {

/// Cells of 16 x 16 texels on the largest source. It bounds what a few bytes of a file can claim.
constexpr std::size_t max_cells = 65536;

/// Takes numbers and marks from the front of a key's value.
class Scanner {
 public:
  Scanner(std::string_view text, const char* complaint) : rest_(text), complaint_(complaint) {}

  void require(bool holds) const {
    if (!holds) throw Error(std::string("damaged file: ") + complaint_);
  }

  bool done() const { return rest_.empty(); }

  void skip(char mark) {
    require(rest_.starts_with(mark));
    rest_.remove_prefix(1);
  }

  int number(int least) {
    int value = -1;
    const char* const end = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value).ptr;
    require(value >= least && value <= max_output_side);
    rest_.remove_prefix(end - rest_.data());
    return value;
  }

  Size size() {
    const int width = number(1);
    skip('x');
    return {width, number(1)};
  }

  Rect rect() {
    const Size extent = size();
    skip('+');
    const int x = number(0);
    skip('+');
    return {x, number(0), extent};
  }

 private:
  std::string_view rest_;
  const char* complaint_;
};

bool lies_inside(const Rect& cell, Size source) {
  return cell.x >= 0 && cell.y >= 0 && cell.size.width > 0 && cell.size.height > 0 &&
         cell.size.width <= source.width - cell.x && cell.size.height <= source.height - cell.y;
}

bool can_be_stored(std::span<const Rect> cells, const std::optional<Size>& source) {
  return source && !cells.empty() && cells.size() <= max_cells &&
         std::all_of(cells.begin(), cells.end(),
                     [&](const Rect& cell) { return lies_inside(cell, *source); });
}

/// Empty unless the columns and rows divide the source evenly.
std::vector<Rect> grid_cells(Size counts, Size source) {
  const Size cell{source.width / counts.width, source.height / counts.height};
  const Size covered{cell.width * counts.width, cell.height * counts.height};
  if (covered != source || counts.area() > max_cells) return {};
  std::vector<Rect> cells;
  for (int y = 0; y < source.height; y += cell.height) {
    for (int x = 0; x < source.width; x += cell.width) cells.push_back({x, y, cell});
  }
  return cells;
}

}  // namespace

Size parse_source_size(std::string_view text) {
  Scanner scanner(text, "its source size is not a size");
  const Size size = scanner.size();
  scanner.require(scanner.done());
  return size;
}

std::string cells_text(const TextureInfo& info) {
  if (!can_be_stored(info.cells, info.source_size)) {
    throw Error("a file records up to " + std::to_string(max_cells) +
                " cells, which must lie inside its source's size");
  }
  const Size source = *info.source_size;
  const Size first = info.cells.front().size;
  const Size counts{source.width / first.width, source.height / first.height};
  if (info.cells == grid_cells(counts, source)) return to_text(counts);

  std::string text;
  for (const Rect& cell : info.cells) {
    if (!text.empty()) text += ' ';
    text += to_text(cell.size) + '+' + std::to_string(cell.x) + '+' + std::to_string(cell.y);
  }
  return text;
}

std::vector<Rect> parse_cells(std::string_view text, const std::optional<Size>& source_size) {
  Scanner scanner(text, "its cells are not those of its source");
  scanner.require(source_size.has_value());
  std::vector<Rect> cells;
  if (text.find('+') == std::string_view::npos) {
    cells = grid_cells(scanner.size(), *source_size);
  } else {
    cells.push_back(scanner.rect());
    while (!scanner.done() && cells.size() < max_cells) {
      scanner.skip(' ');
      cells.push_back(scanner.rect());
    }
  }
  scanner.require(scanner.done() && can_be_stored(cells, source_size));
  return cells;
}

}  // namespace sunbake::formats
