// Sends each row to its place in a file, or holds the texture for a container that compresses it.
#include "sunbake/write.hpp"

#include <atomic>
#include <utility>

#include "containers/file_formats.hpp"
#include "containers/levels.hpp"
#include "containers/png.hpp"
#include "extension.hpp"
#include "sunbake/pixels.hpp"
#include "write_relay.hpp"

namespace sunbake {
namespace {

using namespace formats;
namespace fs = std::filesystem;

/// Rows are reordered this much at a time, so that the kernel copies them out of the cache.
constexpr std::size_t reorder_bytes = std::size_t{256} << 10;

/// What the container stores of `info`. Throws Error if it cannot store it.
TextureInfo stored_info(TextureInfo info, Container container, const WriteOptions& options) {
  checked_size(info.size.width, info.size.height, Purpose::texture);
  if (info.levels < 1 || info.levels > full_level_count(info.size)) {
    throw Error("a texture of " + to_text(info.size) + " cannot have " +
                std::to_string(info.levels) + " levels");
  }
  if (pixel_format_for(container, info.pixel) != info.pixel) {
    throw Error(std::string(container_name(container)) + " cannot hold this pixel format");
  }
  if (info.alpha != AlphaMode::opaque &&
      !(holds_alpha(container) && traits_of(info.pixel).holds_alpha)) {
    const auto lacking =
        holds_alpha(container) ? traits_of(info.pixel).name : container_name(container);
    throw Error(std::string(lacking) + " cannot hold alpha");
  }
  const bool is_for_gpu = format_of(container).pixels.empty();
  if (is_for_gpu && info.pixel == PixelFormat::rgba16 && info.colour_space == ColourSpace::srgb)
    throw Error("no GPU format has rgba16 in sRGB; use rgba16f");
  require_whole_blocks(info.size, info.pixel);
  if (options.zstd_level < 0 || options.zstd_level > max_zstd_level) {
    throw Error("the zstd level must be from 0 to " + std::to_string(max_zstd_level));
  }
  if (!holds_mips(container)) info.levels = 1;
  return info;
}

std::optional<Layout> layout_of(const TextureInfo& info, Container container,
                                const WriteOptions& options) {
  const FileFormat& format = format_of(container);
  return format.layout != nullptr ? format.layout(info, options) : std::nullopt;
}

Texture blank_texture(const TextureInfo& info) {
  Texture texture{.info = info};
  for (int level = 0; level < info.levels; ++level) {
    texture.levels.emplace_back(level_bytes(info, level));
  }
  return texture;
}

/// The place of `first_row` in its level. Throws Error unless `length` is whole rows within it.
std::size_t row_offset(const TextureInfo& info, int level, int first_row, std::size_t length) {
  const int width = level_size(info.size, level).width;
  const std::size_t offset = byte_count({width, first_row}, info.pixel);
  const bool aligned = first_row % traits_of(info.pixel).block_side == 0;
  if (first_row < 0 || !aligned || length % byte_count({width, 1}, info.pixel) != 0 ||
      offset + length > level_bytes(info, level)) {
    throw Error("the rows do not fit level " + std::to_string(level));
  }
  return offset;
}

void write_reordered(WriteRelay& file, std::uint64_t offset, std::span<const std::byte> rows,
                     TexelOrder order) {
  if (order == TexelOrder::rgba) return file.write_at(offset, rows);
  // Not thread_local: MinGW frees such a variable before it destroys it.
  const auto buffer = std::make_unique_for_overwrite<std::byte[]>(reorder_bytes);
  for (std::size_t done = 0; done < rows.size(); done += reorder_bytes) {
    const auto piece = rows.subspan(done, std::min(reorder_bytes, rows.size() - done));
    reorder(piece, order, buffer.get());
    file.write_at(offset + reordered_size(done, order),
                  {buffer.get(), reordered_size(piece.size(), order)});
  }
}

/// The whole file in memory.
Bytes file_bytes(const Texture& texture, Container container, const WriteOptions& options) {
  auto layout = layout_of(texture.info, container, options);
  if (!layout) return format_of(container).encode(texture, options);
  Bytes file = std::move(layout->header);
  file.resize(layout->file_size);
  for (int level = 0; level < texture.info.levels; ++level) {
    reorder(texture.levels[level], layout->order, &file[layout->level_offsets[level]]);
  }
  std::ranges::copy_backward(layout->footer, file.end());
  return file;
}

template <typename Texel>
Bytes png_of(const Grid<Texel>& picture, PixelFormat pixel, AlphaMode alpha,
             std::string_view record) {
  const Size size = checked_size(picture.width(), picture.height(), Purpose::texture);
  return encode_png_rows(
      std::as_bytes(picture.values()),
      {.size = size, .pixel = pixel, .alpha = alpha, .record = std::string(record)});
}

}  // namespace

std::vector<Container> all_containers() {
  std::vector<Container> containers;
  for (const FileFormat& format : file_formats()) {
    if (format.container) containers.push_back(*format.container);
  }
  return containers;
}

std::string_view container_name(Container container) {
  return format_of(container).name;
}

std::optional<Container> container_named(std::string_view name) {
  if (name.starts_with('.')) name.remove_prefix(1);
  const FileFormat* const format = format_named(lower_case(std::string(name)));
  return format != nullptr ? format->container : std::nullopt;
}

bool holds_mips(Container container) {
  return format_of(container).holds_mips;
}

bool holds_alpha(Container container) {
  return !format_of(container).lacks_alpha;
}

bool is_lossless(Container container) {
  return !format_of(container).is_lossy;
}

PixelFormat pixel_format_for(Container container, PixelFormat wanted) {
  const auto held = format_of(container).pixels;
  return held.empty() || std::ranges::count(held, wanted) > 0 ? wanted : held.front();
}

struct TextureWriter::State {
  State(const fs::path& path, Container kind, const TextureInfo& wanted, const WriteOptions& chosen,
        FileSink taker)
      : name(path),
        container(kind),
        options(chosen),
        info(naming(path, [&] { return stored_info(wanted, kind, chosen); })),
        sink(std::move(taker)) {
    if (sink) return;
    relay.emplace(file.emplace(path));
    layout = naming(path, [&] { return layout_of(info, kind, chosen); });
  }

  fs::path name;
  Container container;
  WriteOptions options;
  TextureInfo info;
  FileSink sink;
  std::optional<AtomicFile> file;  ///< With `relay`, unless there is a sink.
  std::optional<WriteRelay> relay;
  std::optional<Layout> layout;  ///< If rows go straight to the file.
  Texture held;                  ///< Otherwise.
  std::atomic<std::size_t> bytes_due = 0;
};

TextureWriter::TextureWriter(const fs::path& file, Container container, const TextureInfo& info,
                             const WriteOptions& options)
    : TextureWriter(file, container, info, options, nullptr) {}

TextureWriter::TextureWriter(const fs::path& name, Container container, const TextureInfo& info,
                             const WriteOptions& options, FileSink sink)
    : state_(std::make_unique<State>(name, container, info, options, std::move(sink))) {
  State& state = *state_;
  for (int level = 0; level < state.info.levels; ++level)
    state.bytes_due += level_bytes(state.info, level);
  if (const auto& layout = state.layout) {
    state.file->reserve(layout->file_size);
    state.file->write_at(0, layout->header);
    state.file->write_at(layout->file_size - layout->footer.size(), layout->footer);
  } else {
    state.held = naming(name, [&] { return blank_texture(state.info); });
  }
}

TextureWriter::~TextureWriter() = default;
TextureWriter::TextureWriter(TextureWriter&&) noexcept = default;
TextureWriter& TextureWriter::operator=(TextureWriter&&) noexcept = default;

void TextureWriter::write(int level, int first_row, std::span<const std::byte> rows) {
  State& state = *state_;
  if (level > 0 && !holds_mips(state.container)) return;
  const std::size_t offset = naming(state.name, [&] {
    if (level < 0 || level >= state.info.levels) {
      throw Error("there is no level " + std::to_string(level));
    }
    return row_offset(state.info, level, first_row, rows.size());
  });
  if (const auto& layout = state.layout) {
    write_reordered(*state.relay,
                    layout->level_offsets[level] + reordered_size(offset, layout->order), rows,
                    layout->order);
  } else {
    std::copy(rows.begin(), rows.end(), state.held.levels[level].data() + offset);
  }
  state.bytes_due -= rows.size();
}

void TextureWriter::write(const Strip& strip) {
  Bytes buffer;
  write(strip.level, strip.first_row, encode_strip(strip, state_->info, buffer));
}

void TextureWriter::commit() {
  State& state = *state_;
  Bytes whole = naming(state.name, [&] {
    if (state.bytes_due != 0) throw Error("some rows were not written, or were written twice");
    return state.layout ? Bytes()
                        : file_bytes(std::exchange(state.held, {}), state.container, state.options);
  });
  if (state.sink) return state.sink(std::move(whole));
  if (!state.layout) {
    state.file->reserve(whole.size());
    state.file->write_at(0, whole);
  }
  state.file->commit();
}

void write_texture(const fs::path& file, Container container, const Texture& texture,
                   const WriteOptions& options) {
  TextureWriter writer(file, container, texture.info, options);
  int level = 0;
  for (const Bytes& rows : texture.levels) writer.write(level++, 0, rows);
  writer.commit();
}

Bytes encode_png(const Grid<Rgba8>& picture, AlphaMode alpha, std::string_view record) {
  return png_of(picture, PixelFormat::rgba8, alpha, record);
}

Bytes encode_png16(const Grid<Rgba16>& picture, AlphaMode alpha, std::string_view record) {
  return png_of(picture, PixelFormat::rgba16, alpha, record);
}

}  // namespace sunbake
