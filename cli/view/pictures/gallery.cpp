#include "cli/view/pictures/gallery.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "cli/view/pictures/picture_pair.hpp"
#include "cli/view/pictures/sun_view.hpp"
#include "cli/view/shipped.hpp"
#include "pipeline/api/view.hpp"
#include "sunbake/runtime/flare_builder.hpp"

namespace sunbake::view {
namespace {

namespace fs = std::filesystem;
using runtime::Flare;
using runtime::FlareElement;

bool uses(const Flare& flare, const std::string& texture) {
  return std::ranges::count(flare.elements, texture, &FlareElement::texture) > 0;
}

bool is_ktx2(const fs::path& file) {
  return file.extension() == ".ktx2";
}

}  // namespace

Gallery::Gallery(const Options& options) : options_(options) {
  if (options.flare) {
    open_flare_file();
    return;
  }
  // Only those in sight are baked, but a fault in any shows now.
  for (const fs::path& file : options.pictures) pipeline::describe_file(file);
  arrange_pictures({});
}

std::string Gallery::name() const {
  return (options_.flare ? *options_.flare : options_.pictures[sun_.picture]).filename().string();
}

void Gallery::next() {
  if (!options_.flare) arrange_pictures(after(sun_, flare_.elements.front().texture));
}

std::vector<runtime::Reload> Gallery::reload_changed() {
  std::vector<runtime::Reload> reloads;
  const auto attempt = [&](const fs::path& file, auto work) {
    reloads.push_back({file.filename().string()});
    try {
      work();
    } catch (const Error& error) {
      reloads.back().error = error.what();
    }
  };
  if (options_.flare && platform::file_status(*options_.flare) != flare_status_) {
    attempt(*options_.flare, [&] { open_flare_file(); });
  }
  for (auto& entry : exhibits_) {
    Exhibit& exhibit = entry.second;
    std::optional<fs::path> saved;
    for (auto& [file, status] : exhibit.statuses) {
      const auto now = platform::file_status(file);
      if (std::exchange(status, now) != now) saved = file;
    }
    if (!saved) continue;
    attempt(*saved, [&] {
      load(entry.first, fs::path(exhibit.file));
      if (!options_.flare) arrange_pictures(sun_);  // its cells may have changed
    });
  }
  return reloads;
}

std::vector<fs::path> Gallery::files() const {
  std::vector<fs::path> files = options_.pictures;
  if (options_.flare) files.push_back(*options_.flare);
  for (const auto& [texture, exhibit] : exhibits_) {
    for (const auto& [file, status] : exhibit.statuses) files.push_back(file);
  }
  return files;
}

std::vector<fs::path> Gallery::pictures() const {
  std::vector<fs::path> files;
  for (const auto& [texture, exhibit] : exhibits_) {
    if (uses(flare_, texture)) files.push_back(exhibit.file);
  }
  return files;
}

void Gallery::load(const std::string& texture, const fs::path& file) {
  // Those known are noted first, so that a save during the bake is still noticed.
  Statuses statuses{{file, platform::file_status(file)}};
  if (const auto old = exhibits_.find(texture);
      old != exhibits_.end() && old->second.file == file) {
    statuses.merge(Statuses(old->second.statuses));
  }
  PicturePair pair = read_pair(file, options_.sources);
  for (const fs::path& input : pair.files) statuses.emplace(input, platform::file_status(input));
  sources_.set(texture, std::move(pair.source));
  bakes_.set(texture, std::move(pair.bake));
  exhibits_[texture] = {file, std::move(statuses), {pair.source_caption, pair.bake_caption}};
}

void Gallery::open_flare_file() {
  const fs::path file = options_.flare.value_or("");
  flare_status_ = platform::file_status(file);
  show(runtime::read_flare(file));
}

void Gallery::show(Flare flare) {
  for (const FlareElement& element : flare.elements) {
    if (!exhibits_.contains(element.texture)) load(element.texture, picture_for(element));
  }
  // A trial, so that a cell which a texture lacks is refused now.
  const runtime::FlareLight light{.flare = &flare};
  runtime::FlareBuilder(bakes_).build({&light, 1}, {.camera = {.screen = {1, 1}}});
  flare_ = std::move(flare);
  captions_ = {"sources", "bakes"};
}

// Beside a flare file lie an artist's sources, and in --textures the bakes.
fs::path Gallery::picture_for(const FlareElement& element) const {
  const bool wants_bakes = !options_.textures.empty();
  const fs::path home = wants_bakes ? options_.textures : options_.flare.value_or("").parent_path();
  for (const fs::path& folder :
       wants_bakes ? std::vector{home} : std::vector{home, shipped_folder()}) {
    const fs::path named = folder / element.texture;
    const std::vector<fs::path> files = pictures_named(named.parent_path(), named.filename());
    const auto best = std::ranges::find(files, wants_bakes, is_ktx2);
    if (!files.empty()) return best != files.end() ? *best : files.front();
  }
  throw Error(fmt::format("{}: there is no picture named \"{}\" in {}", element.origin,
                          element.texture, home.empty() ? "this folder" : home.string()));
}

void Gallery::arrange_pictures(Place sun) {
  Flare flare{.off_screen = true};
  Place place = sun;
  for (const Role& role : sun_and_ghosts) {
    const std::string texture = texture_for(options_.pictures[place.picture], flare);
    const runtime::LoadedTexture& loaded = bakes_.get(texture);
    const std::vector<Rect>& cells = loaded.texture.info.cells;
    if (place.cell >= std::ssize(cells)) place.cell = 0;
    FlareElement element =
        role.element_for(cells.empty() ? loaded.source_size() : cells[place.cell].size);
    element.texture = texture;
    if (!cells.empty()) element.cell = place.cell;
    if (flare.elements.empty()) sun = place;
    place = after(place, element.texture);
    flare.elements.push_back(std::move(element));
  }
  flare_ = std::move(flare);
  sun_ = sun;
  const FlareElement& first = flare_.elements.front();
  captions_ = exhibits_.at(first.texture).captions;
  if (first.cell) captions_.bake += fmt::format(", cell {}", *first.cell);
}

// A name that is out of sight is used again, so that a long list is never all in memory.
std::string Gallery::texture_for(const fs::path& file, const Flare& so_far) {
  for (const auto& [texture, exhibit] : exhibits_) {
    if (exhibit.file == file) return texture;
  }
  for (int number = 0;; ++number) {
    std::string texture = std::to_string(number);
    if (uses(flare_, texture) || uses(so_far, texture)) continue;
    load(texture, file);
    return texture;
  }
}

Gallery::Place Gallery::after(Place place, const std::string& texture) {
  if (place.cell + 1 < std::ssize(bakes_.get(texture).texture.info.cells)) {
    return {place.picture, place.cell + 1};
  }
  return {(place.picture + 1) % options_.pictures.size(), 0};
}

}  // namespace sunbake::view
