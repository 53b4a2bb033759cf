#include "pipeline/steps/target.hpp"

#include <fmt/core.h>

#include <utility>

#include "pipeline/jobs/outputs.hpp"
#include "pipeline/settings/table.hpp"

namespace sunbake::pipeline {
namespace {

namespace fs = std::filesystem;

void require_room_for_alpha(const Target& target, AlphaMode alpha) {
  if (alpha == AlphaMode::opaque) return;
  const auto refuse = [](std::string_view lacking, std::string_view other) {
    throw Error(
        fmt::format("it has alpha, which {} cannot hold; {} keeps it, and --alpha ignore drops it",
                    lacking, other));
  };
  if (!holds_alpha(target.container)) refuse(container_name(target.container), "--format png");
  if (!traits_of(target.pixel).holds_alpha) refuse(name_of(target.pixel), "--pixel bc3");
}

}  // namespace

std::vector<Target> targets_of(const Job& job, const fs::path& folder) {
  const Settings& settings = job.settings;
  WriteOptions options = job.storage ? job.storage->options : WriteOptions();
  if (settings.zstd || settings.zstd_level) options.zstd_level = write_options(settings).zstd_level;

  std::vector<Target> targets;
  for (const Container format : settings.formats) {
    const fs::path file = output_path(job, folder, format);
    const bool mips = holds_mips(format)
                          ? !job.storage || job.storage->has_mips
                          : format == Container::png && settings.png_mips && is_png(file);
    targets.push_back({file, format, pixel_format(settings, format), mips, options});
  }
  return targets;
}

TargetWriter::TargetWriter(const Target& target, TextureInfo info, const Settings& settings,
                           Destination& destination)
    : destination_(&destination),
      split_(!holds_mips(target.container)),
      levels_(target.mips ? info.levels : 1) {
  require_room_for_alpha(target, info.alpha);
  if (!is_lossless(target.container)) held_ = std::make_shared<Bytes>();
  const Size size = info.size;
  info.levels = split_ ? 1 : levels_;
  for (int level = 0; level < (split_ ? levels_ : 1); ++level) {
    info.size = level_size(size, level);
    const fs::path& file = files_.emplace_back(mip_path(target.file, level, settings));
    if (held_) {
      writers_.emplace_back(file, target.container, info, target.options,
                            [held = held_](Bytes bytes) { *held = std::move(bytes); });
    } else {
      writers_.push_back(destination.writer_for(file, target.container, info, target.options));
    }
  }
}

void TargetWriter::write(int level, int first_row, std::span<const std::byte> rows) {
  if (level >= levels_) return;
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
