// Lists and unpacks the members of a zip, through libzip.
#pragma once

#include <map>
#include <mutex>
#include <string>

#include "archives/zip_source.hpp"
#include "io/input.hpp"
#include "sunbake/archive.hpp"

namespace sunbake::formats {

/// Its limits and errors are those of Archive. Safe from several threads.
class ZipReader {
 public:
  explicit ZipReader(Input input);

  const std::vector<std::string>& names() const { return names_; }
  const std::string& comment() const { return comment_; }
  const zip_stat_t& member(const std::string& name) const;
  std::uint64_t size_of(const std::string& name) const { return member(name).size; }
  std::uint64_t packed_size_of(const std::string& name) const { return member(name).comp_size; }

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

}  // namespace sunbake::formats
