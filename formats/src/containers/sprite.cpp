// A file is a header, perhaps a palette, and then frames, each alone or in a timed group.
#include "containers/sprite.hpp"

#include "pixels/palette.hpp"

namespace sunbake::formats {
namespace {

enum SpriteVersion : std::uint32_t { quake = 1, half_life = 2, rgba_sprite = 32 };
enum Blending : std::uint32_t { solid, additive, index_as_alpha, alpha_tested };

constexpr std::size_t sprite_palette_bytes = std::size_t{3} * 256;
constexpr int clear_index = 255;

struct SpriteLayout {
  std::uint32_t version = 0;
  std::uint32_t blending = alpha_tested;
  Bytes palette;
  std::vector<SpriteFrame> frames;
  std::vector<std::pair<Size, std::uint64_t>> texels;  ///< Of each frame: how many, and where.
};

SpriteLayout read_sprite_layout(const Input& input) {
  std::uint64_t offset = sprite_signature.size();
  const auto next_word = [&] { return input.read_value<std::uint32_t>((offset += 4) - 4); };
  SpriteLayout layout{.version = next_word()};
  if (layout.version != quake && layout.version != half_life && layout.version != rgba_sprite)
    throw Error("a sprite of version " + std::to_string(layout.version) + " is not supported");
  offset += 4;  // which way it faces
  if (layout.version == half_life) layout.blending = next_word();
  if (layout.blending > alpha_tested) throw Error("damaged sprite: it names no known blending");
  offset += 12;  // its radius, and the size of its largest frame
  const std::uint32_t count = next_word();
  offset += 8;  // a beam's length, and whether copies keep time together
  if (layout.version == half_life) {
    const auto colours = input.read_value<std::uint16_t>(offset);
    if (colours > 256) throw Error("damaged sprite: its palette has over 256 colours");
    layout.palette = input.read(offset + 2, std::size_t{3} * colours);
    offset += 2 + layout.palette.size();
  }

  std::uint64_t total = 0;
  for (std::uint32_t number = 0; number < count; ++number) {
    const bool is_group = next_word() != 0;
    const std::uint32_t members = is_group ? next_word() : 1;
    if (members == 0) throw Error("damaged sprite: a group has no frames");
    if (is_group) offset += std::uint64_t{4} * members;  // when each is shown
    for (std::uint32_t member = 0; member < members; ++member) {
      offset += 8;  // its place on screen
      const std::uint32_t width = next_word();
      const Size size = checked_size(width, next_word(), Purpose::source);
      layout.frames.push_back({static_cast<int>(number), static_cast<int>(member),
                               is_group ? static_cast<int>(members) : 0});
      check_animation(static_cast<int>(layout.frames.size()), total += size.area(), size);
      layout.texels.emplace_back(size, offset);
      offset += size.area() * (layout.version == rgba_sprite ? sizeof(Rgba8) : 1);
    }
  }
  if (count == 0) throw Error("the sprite has no frames");
  if (offset > input.size()) throw cut_short();
  return layout;
}

Palette sprite_palette(std::span<const std::byte> stored, std::uint32_t blending,
                       std::span<const std::byte> indexes) {
  Palette palette;
  for (std::size_t i = 0; i < std::min(stored.size(), sprite_palette_bytes) / 3; ++i)
    std::memcpy(palette.colours[i].data(), &stored[3 * i], 3);
  Rgba8& last = palette.colours[clear_index];
  for (int i = 0; blending == index_as_alpha && i <= clear_index; ++i)
    palette.colours[i] = {last[0], last[1], last[2], static_cast<std::uint8_t>(i)};
  if (blending != alpha_tested) return palette;
  // The game shows nothing of that colour. Black would pass for a sprite that is added.
  last = {};
  for (const std::byte index : indexes) {
    for (int c = 0; c < alpha_channel; ++c)
      last[c] = std::max(last[c], palette.colours[std::to_integer<int>(index)][c]);
  }
  return palette;
}

}  // namespace

std::vector<SpriteFrame> list_sprite_frames(const Input& input) {
  return read_sprite_layout(input).frames;
}

Raster read_sprite_frame(const Input& input, int frame,
                         const std::function<Bytes()>& game_palette) {
  const SpriteLayout layout = read_sprite_layout(input);
  if (frame < 0 || frame >= std::ssize(layout.frames))
    throw Error("there is no frame " + std::to_string(frame));
  const auto [size, offset] = layout.texels[frame];
  Raster raster{
      .size = size,
      .alpha = layout.blending <= additive ? DeclaredAlpha::none : DeclaredAlpha::straight,
      .storage = {.frames = static_cast<int>(layout.frames.size())}};
  if (layout.version == rgba_sprite) {
    raster.levels.push_back(input.read(offset, size.area() * sizeof(Rgba8)));
    return raster;
  }
  const Bytes indexes = input.read(offset, size.area());
  const Palette palette = sprite_palette(layout.version == quake ? game_palette() : layout.palette,
                                         layout.blending, indexes);
  std::byte* out = raster.levels.emplace_back(size.area() * sizeof(Rgba8)).data();
  for (const std::byte index : indexes) {
    store(out, palette.colours[std::to_integer<int>(index)]);
    out += sizeof(Rgba8);
  }
  return raster;
}

Bytes find_quake_palette(const std::filesystem::path& sprite) {
  using std::filesystem::path;
  for (path folder = absolute(sprite).lexically_normal(); folder.has_relative_path();) {
    folder = folder.parent_path();
    for (const char* game : {".", "id1", "ID1", "Id1"}) {
      for (const char* archive : {".", "pak0.pak", "PAK0.PAK", "Pak0.pak"}) {
        try {
          Bytes palette =
              read_file((folder / game / archive / "gfx/palette.lmp").lexically_normal(),
                        2 * sprite_palette_bytes);
          if (palette.size() >= sprite_palette_bytes) return palette;
        } catch (const Error&) {  // It is somewhere else.
        }
      }
    }
  }
  throw Error(
      "a sprite of Quake has no colours of its own, and the game's gfx/palette.lmp is in no folder "
      "above it, nor in a pak0.pak there");
}

}  // namespace sunbake::formats
