// Each frame is made a PNG of its own, and laid over what the frames before it have left.
#include "containers/png_animation.hpp"

#include <cmath>
#include <utility>

namespace sunbake::formats {
namespace {

enum class Disposal : std::uint8_t { keep, clear, restore };

struct PngFrame {
  Rect place;
  Disposal disposal = Disposal::keep;
  bool blends = false;
  Bytes file;
};

constexpr std::size_t sequence_number_size = 4;
constexpr std::size_t sides_size = 8;  ///< Width and height, as IHDR and fcTL both give them.

/// Its file lacks the rows.
PngFrame start_frame(const PngChunk& control, std::span<const PngChunk> shared, Size screen) {
  Cursor cursor(control.data);
  const auto number = [&] {
    return std::int64_t{load_big_endian<std::uint32_t>(cursor.take(4).data())};
  };
  const auto [sequence, width, height, x, y, delay] =
      std::array{number(), number(), number(), number(), number(), number()};
  if (x + width > screen.width || y + height > screen.height)
    throw Error("damaged PNG: a frame leaves the picture");
  PngFrame frame{
      {static_cast<int>(x), static_cast<int>(y), checked_size(width, height, Purpose::texture)},
      cursor.read<Disposal>(),
      cursor.read<std::uint8_t>() != 0};
  append(frame.file, bytes_of("\x89PNG\r\n\x1A\n"));
  for (const auto& [name, data] : shared) {
    Bytes own(data.begin(), data.end());
    if (name == "IHDR" && own.size() >= sides_size)
      std::copy_n(&control.data[sequence_number_size], sides_size, own.begin());
    append_chunk(frame.file, name, own);
  }
  return frame;
}

std::vector<PngFrame> first_frames(std::span<const PngChunk> chunks, std::size_t count,
                                   Size screen) {
  std::vector<PngChunk> shared;
  for (const std::string_view name : {"IHDR", "PLTE", "tRNS"}) {
    constexpr std::size_t longest = 3 * 256;
    const auto found = std::ranges::find(chunks, name, &PngChunk::name);
    if (found != chunks.end() && found->data.size() <= longest) shared.push_back(*found);
  }
  std::vector<PngFrame> frames;
  for (const PngChunk& chunk : chunks) {
    if (chunk.name == "fcTL") {
      if (frames.size() == count) break;
      frames.push_back(start_frame(chunk, shared, screen));
    } else if (!frames.empty() && (chunk.name == "IDAT" || chunk.name == "fdAT")) {
      Cursor cursor(chunk.data);
      cursor.take(chunk.name == "fdAT" ? sequence_number_size : 0);
      append_chunk(frames.back().file, "IDAT", cursor.take(cursor.remaining()));
    }
  }
  return frames;
}

/// Porter and Duff's "over", of straight alpha.
template <typename Channel>
void lay_over(const std::byte* top, std::byte* bottom) {
  constexpr double full = std::numeric_limits<Channel>::max();
  const auto over = load<std::array<Channel, 4>>(top);
  auto under = load<std::array<Channel, 4>>(bottom);
  if (over[alpha_channel] == 0) return;
  const double showing = under[alpha_channel] * (1 - over[alpha_channel] / full);
  const double alpha = over[alpha_channel] + showing;
  for (int c = 0; c < alpha_channel; ++c)
    under[c] = std::lround((1.0 * over[c] * over[alpha_channel] + under[c] * showing) / alpha);
  under[alpha_channel] = std::lround(alpha);
  store(bottom, under);
}

void draw_over(const Raster& part, const Rect& place, bool blends, Raster& screen) {
  const std::size_t step = texel_bytes(screen.sample);
  const auto blend =
      screen.sample == Sample::uint8 ? lay_over<std::uint8_t> : lay_over<std::uint16_t>;
  const std::byte* from = part.levels[0].data();
  for (std::size_t y = place.y; std::cmp_less(y, place.bottom()); ++y) {
    std::byte* to = &screen.levels[0][(y * screen.size.width + place.x) * step];
    for (int x = 0; x < place.size.width; ++x, from += step, to += step) {
      if (blends) {
        blend(from, to);
      } else {
        std::copy_n(from, step, to);
      }
    }
  }
}

}  // namespace

int png_frame_count(std::span<const PngChunk> chunks) {
  const auto control = std::ranges::find(chunks, "acTL", &PngChunk::name);
  if (control == chunks.end() || control->data.size() < sizeof(std::uint32_t)) return 1;
  const auto count = std::ranges::count(chunks, "fcTL", &PngChunk::name);
  if (std::cmp_less(count, load_big_endian<std::uint32_t>(control->data.data()))) throw cut_short();
  return std::max(1, static_cast<int>(count));
}

void draw_png_frame(std::span<const PngChunk> chunks, int frame,
                    Raster (*decode)(std::span<const std::byte> file, Purpose), Raster& screen) {
  Bytes& texels = screen.levels[0];
  std::ranges::fill(texels, std::byte{0});
  const std::vector<PngFrame> frames = first_frames(chunks, frame + 1, screen.size);
  for (const PngFrame& next : frames) {
    const Bytes before = next.disposal == Disposal::restore ? texels : Bytes();
    Raster part = decode(next.file, Purpose::texture);
    if (part.size != next.place.size || part.sample != screen.sample)
      throw Error("damaged PNG: a frame is not as its header says");
    draw_over(part, next.place, next.blends, screen);
    if (&next == &frames.back()) break;
    if (next.disposal == Disposal::restore) texels = before;
    if (next.disposal != Disposal::clear) continue;
    std::ranges::fill(part.levels[0], std::byte{0});
    draw_over(part, next.place, false, screen);
    screen.alpha = DeclaredAlpha::straight;
  }
}

}  // namespace sunbake::formats
