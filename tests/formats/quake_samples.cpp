#include "formats/old_samples.hpp"

namespace sunbake::test {
namespace {

void add_words(Bytes& file, std::initializer_list<std::size_t> words, int width = 4) {
  for (const std::size_t word : words) {
    file.resize(file.size() + width);
    poke(file, file.size() - width, word, width);
  }
}

void add_bytes(Bytes& file, std::span<const std::byte> more) {
  for (const std::byte each : more) file.push_back(each);
}

}  // namespace

Bytes Spr::file() const {
  const auto width = static_cast<std::size_t>(size.width);
  const auto height = static_cast<std::size_t>(size.height);
  constexpr std::size_t facing_the_viewer = 2;
  constexpr std::size_t a_tenth = 0x3dcccccd;  // as a float
  Bytes file = bytes({'I', 'D', 'S', 'P'});
  add_words(file, {static_cast<std::size_t>(version), facing_the_viewer});
  if (version == 2) add_words(file, {static_cast<std::size_t>(blending)});
  add_words(file, {0, width, height, frames.size(), 0, 0});
  if (version == 2) {
    add_words(file, {palette.size() / 3}, 2);
    add_bytes(file, palette);
  }
  for (const std::vector<Bytes>& group : frames) {
    add_words(file, {group.size() > 1 ? 1U : 0U});
    if (group.size() > 1) add_words(file, {group.size()});
    for (std::size_t i = 0; group.size() > 1 && i < group.size(); ++i) add_words(file, {a_tenth});
    for (const Bytes& texels : group) {
      add_words(file, {0, 0, width, height});
      add_bytes(file, texels);
    }
  }
  return file;
}

Bytes pak_of(const std::vector<std::pair<std::string, Bytes>>& members) {
  constexpr std::size_t name_bytes = 56;
  Bytes file = bytes({'P', 'A', 'C', 'K', 0, 0, 0, 0, 0, 0, 0, 0});
  Bytes directory;
  for (auto [name, contents] : members) {
    name.resize(name_bytes);
    add_bytes(directory, std::as_bytes(std::span(name)));
    add_words(directory, {file.size(), contents.size()});
    add_bytes(file, contents);
  }
  poke(file, 4, file.size());
  poke(file, 8, directory.size());
  add_bytes(file, directory);
  return file;
}

}  // namespace sunbake::test
