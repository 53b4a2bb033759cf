// Writing archives and reading them back.
#include "sunbake/archive.hpp"

#include <cstring>
#include <thread>

#include "formats/refusal.hpp"
#include "formats/samples.hpp"
#include "support/files.hpp"

namespace sunbake::test {
namespace {

namespace fs = std::filesystem;

const Bytes content(3000, std::byte{5});

Bytes archive_of(const std::vector<std::string>& names) {
  const TempDir folder;
  ArchiveWriter writer(folder / "a.zip");
  for (const std::string& name : names) writer.add(name, content);
  writer.commit();
  return read_file(folder / "a.zip");
}

/// Of one member, under a name that the writer may refuse.
Bytes archive_named(const std::string& name) {
  const std::string stand_in(name.size(), 'q');
  Bytes file = archive_of({stand_in});
  for (const std::size_t offset : {std::size_t{30}, file.size() - 22 - name.size()}) {
    std::memcpy(&file[offset], name.data(), name.size());
  }
  return file;
}

TEST_CASE("an archive's members are read by name, and by a path that leads into it") {
  const TempDir folder;
  const fs::path file = folder / "new" / "Pak0.PK3";
  ArchiveWriter writer(file);
  std::thread other([&] { writer.add("gfx/Sun.png", encode_png(Grid<Rgba8>({2, 3}))); });
  writer.add("empty", {});
  writer.add("b\\c", content);
  other.join();
  CHECK_FALSE(fs::exists(file));
  writer.commit();

  const Archive archive(file);
  CHECK(archive.names() == std::vector<std::string>{"b/c", "empty", "gfx/Sun.png"});
  CHECK((archive.read("b/c") == content));
  CHECK(archive.read("empty").empty());
  CHECK(fs::file_size(file) < content.size());
  CHECK(read_picture(file / "gfx/Sun.png").image.size() == Size{2, 3});
  CHECK(archive_around(file / "gfx/Sun.png") == file);
  CHECK(archive_around(file) == std::nullopt);
  CHECK_THAT(error_of(file / "d", [&] { read_file(file / "d"); }), mentions("no such member"));
}

TEST_CASE("an archive's bytes do not depend on the order of its members") {
  CHECK((archive_of({"a", "b/c", "d"}) == archive_of({"d", "a", "b/c"})));
}

TEST_CASE(
    "an archive that is replaced is read anew, and one that is not committed leaves nothing") {
  const TempDir folder;
  write_file(folder / "a.zip", archive_of({"old"}));
  const Archive old(folder / "a.zip");
  ArchiveWriter(folder / "a.zip").add("lost", content);
  CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 1);
  CHECK(Archive(folder / "a.zip").names() == old.names());
  write_file(folder / "a.zip", archive_of({}));
  CHECK(Archive(folder / "a.zip").names().empty());
}

TEST_CASE("a member whose name leaves its folder is neither read nor written") {
  const std::string name =
      GENERATE(as<std::string>(), "../a.tga", "a/../../b.tga", "..\\a.tga", "C:a.tga");
  const TempDir folder;
  const fs::path file = folder / "a.zip";
  CHECK_THAT(error_of(file, [&] { ArchiveWriter(file).add(name, content); }),
             mentions("leads out"));
  write_file(file, archive_named(name));
  CHECK_THAT(error_of(file, [&] { return Archive(file); }), mentions("leads out"));
}

TEST_CASE("a member that lies about itself is refused with the cause") {
  const auto [field, value, cause] = GENERATE(table<int, std::uint32_t, std::string>({
      {0, 1, "checksum"},
      {8, 0x7FFFFFFF, "limit of 512 MiB"},
      {8, 0x1000000, "cannot hold"},
      {8, 2999, "checksum"},
      {8, 3001, "its size"},
  }));
  Bytes bytes = archive_of({"a"});
  poke(bytes, 14 + field, value);
  poke(bytes, bytes.size() - 22 - 47 + 16 + field, value);
  const TempDir folder;
  write_file(folder / "a.zip", bytes);
  CHECK_THAT(error_of(folder / "a.zip/a", [&] { read_file(folder / "a.zip/a"); }), mentions(cause));
}

TEST_CASE("an archive that is cut short anywhere is refused") {
  const TempDir folder;
  const Bytes whole = archive_of({"a", "b"});
  for (std::size_t length = 0; length < whole.size(); ++length) {
    CAPTURE(length);
    write_file(folder / "a.zip", std::span(whole).first(length));
    CHECK_THAT(error_of(folder / "a.zip", [&] { return Archive(folder / "a.zip"); }),
               mentions("damaged"));
  }
}

}  // namespace
}  // namespace sunbake::test
