#include "archives/pak_reader.hpp"

#include <utility>

#include "archives/member_name.hpp"
#include "sunbake/archive.hpp"

namespace sunbake::formats {

PakReader::PakReader(Input input) : input_(std::move(input)) {
  struct Entry {
    std::array<char, 56> name;
    Extent extent;
  };
  const auto directory = input_.read_value<Extent>(pak_signature.size());
  if (directory.size / sizeof(Entry) > max_archive_members) {
    throw Error("the archive is past the limit of " + std::to_string(max_archive_members) +
                " members");
  }
  if (directory.size % sizeof(Entry) != 0 || !input_.holds(directory.offset, directory.size))
    throw Error("damaged archive: its directory cannot be read");
  const Bytes entries = input_.read(directory.offset, directory.size);
  for (Cursor cursor(entries); cursor.remaining() > 0;) {
    const auto [stored, extent] = cursor.read<Entry>();
    const std::string name =
        checked_member_name(std::string(stored.begin(), std::ranges::find(stored, '\0')));
    if (!name.empty()) members_.emplace(name, extent);  // The games take the first of a name.
  }
  for (const auto& [name, extent] : members_) names_.push_back(name);
}

const PakReader::Extent& PakReader::member(const std::string& name) const {
  const auto found = members_.find(name);
  if (found == members_.end()) throw Error("the archive has no such member");
  return found->second;
}

Bytes PakReader::read(const std::string& name, std::uint64_t max_size) const {
  const auto [offset, size] = member(name);
  require_at_most(size, max_size);
  return input_.read(offset, size);
}

}  // namespace sunbake::formats
