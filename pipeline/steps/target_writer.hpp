// Writing a target: as one file, or as one for each level where the container holds no mips.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "pipeline/jobs/destination.hpp"
#include "pipeline/steps/target.hpp"

namespace sunbake::pipeline {

class TargetWriter {
 public:
  /// With no `destination`, it makes no file, and serves only for finish().
  TargetWriter(const Target& target, TextureInfo info, const Settings& settings,
               Destination* destination);

  /// As TextureWriter::write().
  void write(int level, int first_row, std::span<const std::byte> rows);

  /// Call once, after the last row: what a reader will get, if the container changes texels.
  std::optional<Texture> finish();

  /// Replaces the files.
  void commit();

  const std::vector<std::filesystem::path>& files() const { return files_; }

 private:
  Destination* destination_;
  bool split_;
  int levels_;
  std::vector<std::filesystem::path> files_;
  std::vector<TextureWriter> writers_;
  std::shared_ptr<Bytes> held_;  ///< A lossy container's file, from finish() to commit().
};

}  // namespace sunbake::pipeline
