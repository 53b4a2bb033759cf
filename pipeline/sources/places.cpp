#include "pipeline/sources/places.hpp"

#include <algorithm>

#include "formats/platform/file.hpp"
#include "formats/platform/file_status.hpp"
#include "pipeline/sources/names.hpp"
#include "text/case_fold.hpp"

namespace sunbake::pipeline {
namespace {

namespace fs = std::filesystem;

std::optional<std::uint64_t> packed_size(const fs::path& file, const fs::path& archive) {
  try {
    return Archive(archive).packed_size_of(member_name(file, archive));
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

std::optional<fs::path> archive_at(const fs::path& path) {
  return archive_around(path / ".");
}

std::optional<Archive> open_archive_at(const fs::path& path) {
  const std::optional<fs::path> file = archive_at(path);
  return file ? std::optional(Archive(*file)) : std::nullopt;
}

std::optional<Archive> intact_archive_at(const fs::path& path) try {
  return open_archive_at(path);
} catch (const Error&) {
  return std::nullopt;
}

std::string member_name(const fs::path& file, const fs::path& archive) {
  return file.lexically_relative(archive).lexically_normal().generic_string();
}

std::span<const std::string> members_below(const Archive& archive, const fs::path& folder) {
  std::string prefix = member_name(folder / ".", archive_at(folder).value());
  if (prefix == ".") prefix.clear();
  const auto head = [&](std::string_view name) { return name.substr(0, prefix.size()); };
  return {std::ranges::lower_bound(archive.names(), std::string_view(prefix), {}, head),
          std::ranges::upper_bound(archive.names(), std::string_view(prefix), {}, head)};
}

bool holds_files(const fs::path& path) {
  if (const auto around = archive_around(path)) {
    return !members_below(Archive(*around), path).empty();
  }
  return is_folder(path) || archive_at(path);
}

bool is_present(const fs::path& file) {
  if (const auto archive = archive_around(file)) return packed_size(file, *archive).has_value();
  return platform::kind_of(file) != platform::Kind::missing;
}

bool is_same_place(const fs::path& one, const fs::path& other) {
  const auto first = platform::file_status(one);
  const auto second = first ? platform::file_status(other) : std::nullopt;
  return second && first->identity == second->identity &&
         folded(resolved(one).string()) == folded(resolved(other).string());
}

std::string read_text(const fs::path& file) {
  const Bytes bytes = read_file(file);
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::uint64_t size_on_disk(const fs::path& file) {
  if (const auto archive = archive_around(file)) return packed_size(file, *archive).value_or(0);
  return platform::file_status(file).value_or(platform::FileStatus()).size;
}

fs::path file_on_disk(const fs::path& file) {
  return archive_around(file).value_or(file);
}

std::string start_of(const fs::path& file, std::size_t count) try {
  const platform::File opened = platform::File::open_to_read(file);
  std::string start(std::min<std::uint64_t>(opened.size(), count), '\0');
  return opened.read_at(0, std::as_writable_bytes(std::span(start))) ? start : "";
} catch (const Error&) {
  return {};
}

}  // namespace sunbake::pipeline
