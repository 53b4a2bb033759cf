#include "pipeline/steps/target_writer.hpp"

#include <utility>

#include "pipeline/jobs/outputs.hpp"

namespace sunbake::pipeline {

TargetWriter::TargetWriter(const Target& target, TextureInfo info, const Settings& settings,
                           Destination* destination)
    : destination_(destination),
      split_(!holds_mips(target.container)),
      levels_(target.mips ? info.levels : 1) {
  if (destination == nullptr) require_whole_blocks(info.size, info.pixel);  // As a file would.
  if (!is_lossless(target.container)) held_ = std::make_shared<Bytes>();
  const Size size = info.size;
  info.levels = split_ ? 1 : levels_;
  for (int level = 0; level < (split_ ? levels_ : 1); ++level) {
    info.size = level_size(size, level);
    const auto& file = files_.emplace_back(mip_path(target.file, level, settings));
    if (held_) {
      writers_.emplace_back(file, target.container, info, target.options,
                            [held = held_](Bytes bytes) { *held = std::move(bytes); });
    } else if (destination != nullptr) {
      WriteOptions options = target.options;
      options.chunks = resized_chunks(options.chunks, size, info.size, false);
      writers_.push_back(destination->writer_for(file, target.container, info, options));
    }
  }
}

void TargetWriter::write(int level, int first_row, std::span<const std::byte> rows) {
  if (level >= levels_ || writers_.empty()) return;
  writers_[split_ ? level : 0].write(split_ ? 0 : level, first_row, rows);
}

std::optional<Texture> TargetWriter::finish() {
  if (!held_) return std::nullopt;
  writers_.front().commit();
  return decode_texture(*held_, files_.front());
}

void TargetWriter::commit() {
  if (held_) return destination_->write(files_.front(), *held_);
  for (TextureWriter& writer : writers_) writer.commit();
}

}  // namespace sunbake::pipeline
