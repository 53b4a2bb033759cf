// Members are deflated as they come, on their callers' threads, and wait in a temporary file.
// commit() has libzip frame them in the order of their names.
#include <libdeflate.h>

#include <map>
#include <mutex>

#include "archives/archive_state.hpp"
#include "archives/member_name.hpp"
#include "formats/platform/temporary_file.hpp"

namespace sunbake {
namespace {

using namespace formats;
namespace fs = std::filesystem;

constexpr int deflate_level = 6;
constexpr std::uint16_t first_dos_date = 0x21;  // 1 January 1980

/// Without Zip64, every offset is 32 bits.
constexpr std::uint64_t max_archive_size = 0xFFFFFFFE;
constexpr std::uint64_t headers_of_a_member = 30 + 46;  // and its name, twice

/// Empty unless it makes the bytes fewer.
Bytes deflated(std::span<const std::byte> bytes) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(deflate_level), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  if (bytes.empty()) return {};
  // Left uninitialised, so that pages which the stream does not reach are never touched.
  const auto stream = std::make_unique_for_overwrite<std::byte[]>(bytes.size());
  return {stream.get(),
          stream.get() + libdeflate_deflate_compress(compressor.get(), bytes.data(), bytes.size(),
                                                     stream.get(), bytes.size() - 1)};
}

bool add_member(zip_t* zip, const std::string& name, ZipSource& packed) {
  zip_source_t* const source = packed.create();
  const zip_int64_t index = zip_file_add(zip, name.c_str(), source, ZIP_FL_ENC_GUESS);
  if (index < 0) zip_source_free(source);
  return index >= 0 && zip_set_file_compression(zip, index, packed.member.comp_method, 0) == 0 &&
         zip_file_set_dostime(zip, index, 0, first_dos_date, 0) == 0 &&
         zip_file_set_external_attributes(zip, index, 0, ZIP_OPSYS_DOS, 0) == 0;
}

/// libzip writes no file for an archive without members.
Bytes empty_archive(std::string_view comment) {
  Bytes end;
  append(end, bytes_of("PK\5\6"));
  end.resize(20);
  append_value(end, static_cast<std::uint16_t>(comment.size()));
  append(end, bytes_of(comment));
  return end;
}

}  // namespace

struct ArchiveWriter::State {
  explicit State(const fs::path& path) : name(path), file(path), queue(path.parent_path()) {}

  void enqueue(const std::string& stored_name, const zip_stat_t& unpacked,
               std::span<const std::byte> packed) {
    const std::string member = checked_member_name(stored_name);
    const std::uint64_t growth = headers_of_a_member + 2 * member.size() + packed.size();
    const std::scoped_lock lock(mutex);
    if (member.empty() || members.contains(member))
      throw Error("the name \"" + stored_name + "\" is not free for a member");
    if (members.size() == max_archive_members || unpacked.size > max_archive_size ||
        archive_size + growth > max_archive_size) {
      throw Error("the archive would pass the limit of 4 GiB or of 65535 members; split it");
    }
    queue.file().write_at(queue_size, packed);
    const auto read = [this, start = queue_size](std::uint64_t offset, std::span<std::byte> to) {
      if (!queue.file().read_at(start + offset, to)) throw cut_short();
    };
    members[member] = {.size = packed.size(),
                       .read = read,
                       .member = {.valid = ZIP_STAT_SIZE | ZIP_STAT_COMP_SIZE | ZIP_STAT_CRC |
                                           ZIP_STAT_COMP_METHOD,
                                  .size = unpacked.size,
                                  .comp_size = packed.size(),
                                  .crc = unpacked.crc,
                                  .comp_method = unpacked.comp_method}};
    queue_size += packed.size();
    archive_size += growth;
  }

  void frame(std::string_view comment) {
    ZipSource output{
        .write = [&](std::uint64_t offset, auto bytes) { file.write_at(offset, bytes); }};
    ZipHandle zip = output.open(ZIP_CREATE | ZIP_TRUNCATE);
    bool written = zip && zip_set_archive_comment(zip.get(), comment.data(), comment.size()) == 0;
    for (auto& [member, packed] : members)
      written = written && add_member(zip.get(), member, packed);
    if (written && zip_close(zip.get()) == 0) return void(zip.release());
    output.rethrow();
    throw Error("cannot write the archive");
  }

  fs::path name;
  AtomicFile file;
  platform::TemporaryFile queue;
  std::mutex mutex;
  std::map<std::string, ZipSource> members;
  std::uint64_t queue_size = 0;
  std::uint64_t archive_size = 0;
};

ArchiveWriter::ArchiveWriter(const fs::path& file)
    : state_(naming(file, [&] { return std::make_unique<State>(file); })) {}

ArchiveWriter::~ArchiveWriter() = default;

void ArchiveWriter::add(const std::string& name, std::span<const std::byte> bytes) {
  naming(state_->name, [&] {
    const Bytes packed = deflated(bytes);
    const zip_stat_t unpacked{
        .size = bytes.size(),
        .crc = libdeflate_crc32(0, bytes.data(), bytes.size()),
        .comp_method = static_cast<zip_uint16_t>(packed.empty() ? ZIP_CM_STORE : ZIP_CM_DEFLATE)};
    state_->enqueue(name, unpacked, packed.empty() ? bytes : packed);
  });
}

void ArchiveWriter::copy(const Archive& from, const std::string& name) {
  auto* const reader = std::get_if<ZipReader>(&from.state_->reader);
  if (reader == nullptr) return add(name, from.read(name));
  const Bytes packed = naming(from.file_ / name, [&] { return reader->read_packed(name); });
  naming(state_->name, [&] { state_->enqueue(name, reader->member(name), packed); });
}

void ArchiveWriter::commit(std::string_view comment) {
  if (state_->members.empty()) {
    state_->file.write_at(0, empty_archive(comment));
  } else {
    state_->file.reserve(state_->archive_size);
    naming(state_->name, [&] { state_->frame(comment); });
  }
  state_->file.commit();
}

}  // namespace sunbake
