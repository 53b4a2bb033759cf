// Writing a file whole or not at all: a temporary file beside it, then a rename.
#include <fcntl.h>

#include "io/bytes.hpp"
#include "io/temporary_file.hpp"
#include "sunbake/files.hpp"

namespace sunbake {
namespace {

using namespace formats;
namespace fs = std::filesystem;

bool is_stream(const fs::path& file) {
  std::error_code absent;
  return fs::is_other(file, absent);
}

/// Where the bytes of `file` belong, with the folders above it made.
fs::path prepare_target(const fs::path& file) {
  std::error_code failure;
  if (fs::is_directory(file, failure)) throw Error("cannot write: a folder has this name");
  if (is_stream(file)) throw Error("cannot write: a pipe or a device has this name");
  if (fs::is_symlink(file, failure)) {
    if (fs::path linked = fs::canonical(file, failure); !failure) return linked;
  }
  if (file.has_parent_path()) {
    fs::create_directories(file.parent_path(), failure);
    if (failure) throw system_failure("make its folder", failure.value());
  }
  return file;
}

void write_stream(const fs::path& file, std::span<const std::byte> bytes) {
  const Descriptor stream(::open(file.c_str(), O_WRONLY | O_CLOEXEC));
  if (!stream.is_open()) throw system_failure("write");
  write_fully(stream.get(), std::nullopt, bytes);
}

}  // namespace

struct AtomicFile::State {
  explicit State(const fs::path& file)
      : name(file), target(prepare_target(file)), temporary(target.parent_path()) {}

  fs::path name;  ///< As the caller gave it.
  fs::path target;
  TemporaryFile temporary;
};

AtomicFile::AtomicFile(const fs::path& file)
    : state_(naming(file, [&] { return std::make_unique<State>(file); })) {}
AtomicFile::~AtomicFile() = default;
AtomicFile::AtomicFile(AtomicFile&&) noexcept = default;
AtomicFile& AtomicFile::operator=(AtomicFile&&) noexcept = default;

void AtomicFile::reserve(std::uint64_t size) {
  naming(state_->name, [&] {
    if (::fallocate(state_->temporary.descriptor(), 0, 0, static_cast<off_t>(size)) == 0) return;
    // Any other failure means only that this file system does not reserve.
    if (errno == ENOSPC || errno == EDQUOT || errno == EFBIG) throw system_failure("write");
  });
}

void AtomicFile::write_at(std::uint64_t offset, std::span<const std::byte> bytes) {
  naming(state_->name,
         [&] { write_fully(state_->temporary.descriptor(), static_cast<off_t>(offset), bytes); });
}

void AtomicFile::commit() {
  naming(state_->name, [&] { state_->temporary.rename_to(state_->target); });
}

void write_file(const fs::path& file, std::span<const std::byte> bytes) {
  if (is_stream(file)) return naming(file, [&] { write_stream(file, bytes); });
  AtomicFile out(file);
  out.write_at(0, bytes);
  out.commit();
}

void write_file(const fs::path& file, std::string_view text) {
  write_file(file, bytes_of(text));
}

}  // namespace sunbake
