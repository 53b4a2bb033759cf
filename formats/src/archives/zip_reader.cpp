#include "archives/zip_reader.hpp"

#include <utility>

#include "archives/member_name.hpp"

namespace sunbake::formats {
namespace {

constexpr std::size_t longest_name = 4096;

}  // namespace

ZipReader::ZipReader(Input input)
    : input_(std::move(input)),
      source_{.size = input_.size(),
              .read =
                  [this](std::uint64_t offset, std::span<std::byte> to) {
                    std::ranges::copy(input_.read(offset, to.size()), to.begin());
                  }},
      zip_(source_.open(ZIP_RDONLY)) {
  if (!zip_ || input_.size() == 0)
    throw Error("not a zip archive, or one that is damaged or cut short");
  if (const char* comment = zip_get_archive_comment(zip_.get(), nullptr, 0)) comment_ = comment;
  for (zip_int64_t index = 0; index < zip_get_num_entries(zip_.get(), 0); ++index) {
    zip_stat_t member;
    // A name that is not UTF-8 is in code page 437, as the format has it.
    if (zip_stat_index(zip_.get(), index, ZIP_FL_ENC_GUESS, &member) != 0)
      throw Error("damaged archive: its directory cannot be read");
    const std::string_view stored = member.name;
    if (stored.size() > longest_name)
      throw Error("a member's name is past the limit of " + std::to_string(longest_name) +
                  " bytes");
    const std::string name = checked_member_name(stored);
    if (!name.empty() && !stored.ends_with('/') && !stored.ends_with('\\')) members_[name] = member;
  }
  for (const auto& [name, member] : members_) names_.push_back(name);
}

const zip_stat_t& ZipReader::member(const std::string& name) const {
  const auto found = members_.find(name);
  if (found == members_.end()) throw Error("the archive has no such member");
  return found->second;
}

Bytes ZipReader::read(const std::string& name, std::uint64_t max_size) {
  require_at_most(member(name).size, max_size);
  return read(member(name), 0, member(name).size);
}

Bytes ZipReader::read_packed(const std::string& name) {
  return read(member(name), ZIP_FL_COMPRESSED, member(name).comp_size);
}

Bytes ZipReader::read(const zip_stat_t& member, zip_flags_t flags, std::uint64_t size) {
  if (member.encryption_method != ZIP_EM_NONE) throw Error("this member is encrypted");
  // Games know no others, and which of them libzip knows differs from build to build.
  if (member.comp_method != ZIP_CM_STORE && member.comp_method != ZIP_CM_DEFLATE) {
    throw Error("this member is packed by method " + std::to_string(member.comp_method) +
                "; only stored and deflated members are read");
  }
  if (member.comp_size > input_.size() || member.size / max_deflate_ratio > member.comp_size)
    throw Error("damaged archive: this member cannot hold the size that it claims");

  const std::scoped_lock lock(mutex_);
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
      zip_fopen_index(zip_.get(), member.index, flags), zip_fclose);
  Bytes bytes(size);
  std::byte more{};  // The checksum is tested on reading past the end.
  const bool is_whole = file && std::cmp_equal(zip_fread(file.get(), bytes.data(), size), size) &&
                        zip_fread(file.get(), &more, 1) == 0;
  source_.rethrow();
  if (!is_whole)
    throw Error("damaged archive: this member does not unpack to its size and checksum");
  return bytes;
}

}  // namespace sunbake::formats
