#include "pipeline/jobs/destination.hpp"

#include <utility>

#include "pipeline/records/ownership.hpp"
#include "pipeline/sources/names.hpp"
#include "pipeline/sources/places.hpp"
#include "text/case_fold.hpp"

namespace sunbake::pipeline {

namespace fs = std::filesystem;

bool names_archive(const fs::path& output) {
  return has_archive_extension(output) && !is_folder(output);
}

fs::path folder_of(const fs::path& output) {
  return names_archive(output) ? output.parent_path() : output;
}

Destination::Destination(fs::path root, std::optional<Archive> earlier)
    : root_(std::move(root)), earlier_(std::move(earlier)) {
  if (names_archive(root_)) archive_.emplace(root_);
}

TextureWriter Destination::writer_for(const fs::path& file, Container container,
                                      const TextureInfo& info, const WriteOptions& options) {
  if (!archive_) return {file, container, info, options};
  return {file, container, info, options, [this, file](const Bytes& bytes) { write(file, bytes); }};
}

void Destination::write(const fs::path& file, std::span<const std::byte> bytes) {
  if (!archive_) return write_file(file, bytes);
  archive_->add(member_name(file, root_), bytes);
  const std::scoped_lock lock(mutex_);
  changed_.insert(member_name(file, root_));
}

void Destination::remove(const fs::path& file) {
  if (!archive_) return platform::remove_file(file);
  const std::scoped_lock lock(mutex_);
  changed_.insert(member_name(file, root_));
}

void Destination::when_readable(std::function<void()> then) {
  if (!archive_) return then();
  const std::scoped_lock lock(mutex_);
  waiting_.push_back(std::move(then));
}

void Destination::commit() {
  if (!archive_ || changed_.empty()) return;
  std::set<std::string> folded_names;
  for (const std::string& name : changed_) folded_names.insert(folded(name));
  for (const std::string& name : earlier_ ? earlier_->names() : std::vector<std::string>()) {
    // A game takes names that differ in case for one, and might load the older.
    const bool is_replaced =
        changed_.contains(name) || (folded_names.contains(folded(name)) &&
                                    is_own(root_ / platform::path_of(name), Kind::bake));
    if (!is_replaced) archive_->copy(*earlier_, name);
  }
  earlier_.reset();  // Windows replaces no file that is open.
  archive_->commit(record_text(Record{Kind::pack}));
  earlier_.emplace(root_);
  for (const auto& then : waiting_) then();
}

}  // namespace sunbake::pipeline
