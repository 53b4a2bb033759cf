// Lists and reads the members of a PAK, the archive of Quake and Half-Life. It packs nothing.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "io/input.hpp"

namespace sunbake::formats {

inline constexpr std::string_view pak_signature = "PACK";

/// Its limits and errors are those of Archive. Safe from several threads.
class PakReader {
 public:
  explicit PakReader(Input input);

  const std::vector<std::string>& names() const { return names_; }
  std::uint64_t size_of(const std::string& name) const { return member(name).size; }
  std::uint64_t packed_size_of(const std::string& name) const { return size_of(name); }
  Bytes read(const std::string& name, std::uint64_t max_size) const;

 private:
  struct Extent {
    std::uint32_t offset;
    std::uint32_t size;
  };
  const Extent& member(const std::string& name) const;

  Input input_;
  std::map<std::string, Extent> members_;
  std::vector<std::string> names_;
};

}  // namespace sunbake::formats
