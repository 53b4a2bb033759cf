// Lists and unpacks the members of a zip, through libzip.
#pragma once

#include <map>
#include <mutex>
#include <string>

#include "archives/zip_source.hpp"
#include "formats/platform/file_status.hpp"
#include "io/input.hpp"
#include "sunbake/archive.hpp"

namespace sunbake {
namespace formats {

/// Its limits and errors are those of Archive. Safe from several threads.
class ZipReader {
 public:
  explicit ZipReader(Input input);

  const std::vector<std::string>& names() const { return names_; }
  const std::string& comment() const { return comment_; }
  const zip_stat_t& member(const std::string& name) const;

  Bytes read(const std::string& name, std::uint64_t max_size);
  Bytes read_packed(const std::string& name);

 private:
  Bytes read(const zip_stat_t& member, zip_flags_t flags, std::uint64_t size);

  Input input_;
  ZipSource source_;
  ZipHandle zip_;
  std::mutex mutex_;
  std::map<std::string, zip_stat_t> members_;
  std::vector<std::string> names_;
  std::string comment_;
};

}  // namespace formats

struct Archive::State {
  explicit State(const std::filesystem::path& file)
      : name(file.filename()), status(platform::file_status(file)), reader(formats::Input(file)) {}

  std::filesystem::path name;  ///< Some file systems give many files one identity.
  std::optional<platform::FileStatus> status;
  formats::ZipReader reader;
};

}  // namespace sunbake
