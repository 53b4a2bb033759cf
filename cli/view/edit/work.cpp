#include "cli/view/edit/work.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/view/edit/flare_text.hpp"
#include "formats/platform/paths.hpp"
#include "formats/toml/toml_file.hpp"
#include "pipeline/api/files.hpp"
#include "pipeline/api/inspect.hpp"
#include "sunbake/runtime/flare.hpp"
#include "text/case_fold.hpp"
#include "text/figures.hpp"

namespace sunbake::view {
namespace {

namespace fs = std::filesystem;
using namespace pipeline;

constexpr int preview_side = 512;

/// Not beside its source, which may lie in an archive, or in a game's own folder.
fs::path suggested_file(const fs::path& name) {
  return platform::whole_path(fs::path("edits") / (name.string() + ".rings.toml"));
}

RingDocument opened_from(const fs::path& source, std::optional<Size> grid) {
  RingDocument document =
      is_ring_file(source)
          ? read_ring_document(source)
          : document_of(source,
                        inspect({.input = source,
                                 .settings = {.analysis = {.scale = 4}, .grid = grid},
                                 .is_for_editing = true})
                            .findings,
                        Saved::cell_by_cell);
  // The detail is to follow every change of shape from here on.
  const auto tie_detail = [](Drawing& drawing) {
    if (drawing.detail && !drawing.detail->shape) drawing.detail->shape = drawing.rings.shape;
  };
  std::ranges::for_each(document.cells, tie_detail);
  if (document.cells.empty()) tie_detail(document.whole);
  return document;
}

/// Those that a person wrote in `file`, and `text` lacks.
std::size_t comments_lost(const fs::path& file, const std::string& text) {
  const std::string old = read_toml_text(file);
  std::size_t lost = 0;
  char quote = 0;
  for (std::size_t at = 0; at < old.size(); ++at) {
    if (quote != 0 || old[at] != '#') {
      const bool ends_quote = old[at] == quote || old[at] == '\n';
      if (ends_quote || (quote == 0 && (old[at] == '"' || old[at] == '\'')))
        quote = ends_quote ? '\0' : old[at];
      continue;
    }
    const std::string comment = old.substr(at, old.find('\n', at) - at);
    if (text.find(comment) == text.npos && !comment.starts_with("# sunbake record ")) ++lost;
    at += comment.size();
  }
  return lost;
}

void add_comments_lost(const fs::path& file, const std::string& text,
                       std::vector<std::string>& losses) {
  if (const std::size_t lost = is_present(file) ? comments_lost(file, text) : 0; lost > 0)
    losses.push_back(fmt::format("{} would lose {}.", file.string(), counted(lost, "comment")));
}

std::string text_of_flare(const fs::path& file) {
  runtime::read_flare(file);  // which names any mistake
  return with_element_headers(read_toml_text(file));
}

}  // namespace

bool Work::is_own(const Path& file) const {
  return own_.contains(platform::resolved(file));
}

void Work::note_own(const Path& file) {
  own_[platform::resolved(file)] = platform::file_status(file);
}

void Work::note_saved(const Path& name) {
  file_ = name;
  has_file_ = true;
}

void Work::add_loss_of(const Path& file, std::vector<std::string>& losses) const {
  if (!is_present(file)) return;
  const auto own = own_.find(platform::resolved(file));
  if (own == own_.end()) {
    losses.push_back(file.string() + " is there already, and would be replaced.");
  } else if (own->second != platform::file_status(file)) {
    losses.push_back(file.string() +
                     " has been changed by another program, and would be replaced.");
  }
}

RingWork::RingWork(const Template& start)
    : WorkOn(start.document, suggested_file(lower_case(std::string(start.name))), false) {}

RingWork::RingWork(const Path& source, std::optional<Size> grid)
    : WorkOn(opened_from(source, grid),
             is_ring_file(source) ? source : suggested_file(texture_name(source)),
             is_ring_file(source)),
      is_from_picture_(!is_ring_file(source)) {
  if (has_file()) note_own(source);
}

fs::path RingWork::with_ending(Path name) const {
  if (is_ring_file(name)) return name;
  return (is_manifest(name) ? name.replace_extension() : name) += ".rings.toml";
}

std::map<fs::path, RingDocument> RingWork::documents_for(const Path& name) const {
  if (!is_from_picture_ || draft().cells.empty() || !draft().original) return {{name, draft()}};
  std::map<Path, RingDocument> documents;
  for (std::size_t cell = 0; cell < draft().cells.size(); ++cell) {
    const Path own =
        name.parent_path() / fmt::format("{}.{}.rings.toml", texture_name(name).string(), cell);
    // One that was saved and then undone is saved again.
    if (draft().cells[cell] != opened().cells[cell] || is_own(own))
      documents[own] = cell_of(draft(), cell);
  }
  if (documents.empty()) throw Error("no cell has been changed, so there is nothing to save");
  return documents;
}

std::vector<std::string> RingWork::losses(const Path& name) const {
  std::vector<std::string> found;
  for (const auto& [path, document] : documents_for(name)) {
    const RingExport exported = export_rings(document, path);
    const std::size_t before = found.size();
    add_loss_of(path, found);
    if (found.size() == before) add_comments_lost(path, exported.text, found);
    if (!exported.picture.empty()) add_loss_of(detail_picture_path(path), found);
  }
  return found;
}

std::vector<fs::path> RingWork::save(const Path& name) {
  std::vector<Path> written;
  for (const auto& [path, document] : documents_for(name)) {
    const RingExport exported = export_rings(document, path);
    write_rings(exported, path);
    note_own(written.emplace_back(path));
    if (!exported.picture.empty()) note_own(detail_picture_path(path));
  }
  note_saved(name);
  return written;
}

std::vector<fs::path> RingWork::files_to_bake() const {
  const std::optional<Original>& original = draft().original;
  if (!original || (!original->part && (!is_from_picture_ || draft().cells.empty())))
    return {file()};
  std::vector<Path> files;
  std::vector<Rect> parts;
  for (const auto& [path, document] : documents_for(file())) {
    files.push_back(path);
    parts.push_back(document.original.value_or(Original()).part.value_or(Rect()));
  }
  std::error_code unreadable;
  for (const platform::FolderEntry& entry :
       platform::entries_of(file().parent_path(), unreadable)) {
    const Path path = file().parent_path() / entry.name;
    try {
      const std::optional<Original> other =
          is_ring_file(path) ? ring_file_original(path) : std::nullopt;
      if (other && other->part && std::ranges::count(parts, *other->part) == 0 &&
          platform::resolved(other->picture) == platform::resolved(original->picture))
        files.push_back(path);
    } catch (const Error&) {  // Nothing shows it to be of this sheet.
    }
  }
  return files;
}

FlareWork::FlareWork(const Path& flare_file) : WorkOn(text_of_flare(flare_file), flare_file, true) {
  note_own(flare_file);
}

fs::path FlareWork::with_ending(Path name) const {
  return is_manifest(name) ? name : name += ".flare.toml";
}

std::vector<std::string> FlareWork::losses(const Path& name) const {
  std::vector<std::string> found;
  add_loss_of(name, found);
  if (found.empty()) add_comments_lost(name, draft(), found);
  return found;
}

std::vector<fs::path> FlareWork::save(const Path& name) {
  write_file(name, draft());
  note_own(name);
  note_saved(name);
  return {name};
}

RingDocument part_of(const RingDocument& document, std::size_t cell) {
  return document.cells.empty() ? document : cell_of(document, cell);
}

Texture preview_of(const RingDocument& document) {
  const Size size = document.whole.size;
  return draw_texture(model_of(document),
                      std::clamp(preview_side / std::max(size.width, size.height), 1, max_scale));
}

}  // namespace sunbake::view
