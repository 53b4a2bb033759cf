#include "pipeline/scan/load_order.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "pipeline/records/ownership.hpp"
#include "pipeline/sources/names.hpp"
#include "pipeline/sources/search.hpp"
#include "text/case_fold.hpp"
#include "text/errors.hpp"

namespace sunbake::pipeline {
namespace {

namespace fs = std::filesystem;

std::string upper_name(const fs::path& file) {
  std::string name = file.filename().string();
  for (char& letter : name)
    letter = letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
  return name;
}

std::string lower_extension(const fs::path& file) {
  return lower_case(file.extension().string());
}

auto rank_of(const fs::path& archive) {
  return std::tuple(archive.parent_path(), lower_extension(archive) != ".pak", upper_name(archive));
}

class Lister {
 public:
  void add_place(const fs::path& place) {
    if (!holds_files(place)) throw file_error(place, "no such folder or archive");
    if (!is_folder(place)) return add_archive(place);
    std::vector<fs::path> archives = finder_.find_archives(place, everything_below);
    std::ranges::sort(archives, {}, rank_of);
    for (const fs::path& archive : archives) add_archive(archive);
    // Names start from the folder that holds the archives.
    for (const fs::path& file : without_bakes(finder_.find(place, everything_below))) {
      const auto beside = std::ranges::find_if(archives, [&](const fs::path& archive) {
        return is_within(file, archive.parent_path());
      });
      add(beside != archives.end() ? beside->parent_path() : place, file);
    }
  }

  GameFiles take() {
    std::erase_if(game_.pictures, [](const GameFile& file) { return file.name.empty(); });
    return std::move(game_);
  }

 private:
  void add_archive(const fs::path& archive) try {
    game_.open.emplace_back(archive);
    if (is_own(archive, Kind::pack)) return;
    game_.archives.push_back(archive);
    for (const fs::path& file : finder_.find(archive, everything_below)) add(archive, file);
  } catch (const Error& error) {
    game_.warnings.push_back({"unread-archive", error.what()});
  }

  void add(const fs::path& root, const fs::path& file) {
    if (is_ring_file(file)) return;
    const fs::path name = file.lexically_relative(root);
    const auto [place, fresh] = places_.try_emplace(folded(slashed(name)), game_.pictures.size());
    if (!fresh) game_.pictures[std::exchange(place->second, game_.pictures.size())].name.clear();
    game_.pictures.push_back({root, name});
  }

  SourceFinder finder_;
  GameFiles game_;
  std::map<std::string, std::size_t> places_;  // In `game_.pictures`, by folded name.
};

}  // namespace

GameFiles list_game(std::span<const fs::path> places) {
  Lister lister;
  for (const fs::path& place : places) lister.add_place(place);
  return lister.take();
}

fs::path name_after(std::span<const fs::path> archives) {
  fs::path name = "zzz-sunbake";
  std::string extension = ".pk3";
  for (const fs::path& archive : archives) {
    if (lower_extension(archive) == ".pak") continue;
    extension = lower_extension(archive);
    // A tilde comes after the dot, and after every letter of either case.
    if (upper_name(archive) > upper_name(name) ||
        lower_case(upper_name(archive)) > lower_case(upper_name(name)))
      name = archive.stem().string().substr(0, 1) + '~' + name.string();
  }
  return name += extension;
}

}  // namespace sunbake::pipeline
