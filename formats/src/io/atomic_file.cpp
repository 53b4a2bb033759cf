// Writing a file whole or not at all: a temporary file beside it, then a rename.
#include "formats/platform/paths.hpp"
#include "formats/platform/temporary_file.hpp"
#include "io/bytes.hpp"
#include "sunbake/files.hpp"

namespace sunbake {
namespace {

using namespace formats;
namespace fs = std::filesystem;

bool is_stream(const fs::path& file) {
  return platform::kind_of(file) == platform::Kind::stream;
}

/// Makes the folders above `file`, and gives the last.
fs::path prepare_folder(const fs::path& file) {
  using platform::Kind;
  const Kind kind = platform::kind_of(file);
  if (kind == Kind::folder) throw Error("cannot write: a folder has this name");
  if (kind == Kind::stream) throw Error("cannot write: a pipe or a device has this name");
  if (file.has_parent_path()) {
    const std::error_code failure = platform::make_folders(file.parent_path());
    if (failure) throw Error("cannot make its folder: " + failure.message());
  }
  return file.parent_path();
}

}  // namespace

struct AtomicFile::State {
  explicit State(const fs::path& file) : name(file), temporary(prepare_folder(file)) {}

  fs::path name;
  platform::TemporaryFile temporary;
};

AtomicFile::AtomicFile(const fs::path& file)
    : state_(naming(file, [&] { return std::make_unique<State>(file); })) {}
AtomicFile::~AtomicFile() = default;
AtomicFile::AtomicFile(AtomicFile&&) noexcept = default;
AtomicFile& AtomicFile::operator=(AtomicFile&&) noexcept = default;

void AtomicFile::reserve(std::uint64_t size) {
  naming(state_->name, [&] { state_->temporary.file().reserve(size); });
}

void AtomicFile::write_at(std::uint64_t offset, std::span<const std::byte> bytes) {
  naming(state_->name, [&] { state_->temporary.file().write_at(offset, bytes); });
}

void AtomicFile::commit() {
  naming(state_->name, [&] { state_->temporary.rename_to(state_->name); });
}

void write_file(const fs::path& file, std::span<const std::byte> bytes) {
  if (is_stream(file))
    return naming(file, [&] { platform::File::open_stream(file).append(bytes); });
  AtomicFile out(file);
  out.write_at(0, bytes);
  out.commit();
}

void write_file(const fs::path& file, std::string_view text) {
  write_file(file, bytes_of(text));
}

void remove_temporary_files() noexcept {
  platform::TemporaryFile::remove_all();
}

void remove_abandoned_files(const fs::path& folder) {
  platform::TemporaryFile::remove_abandoned(folder);
}

}  // namespace sunbake
