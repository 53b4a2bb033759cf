// Pictures in memory. Rows run top to bottom, and the centre of texel (x, y) is at
// (x + 0.5, y + 0.5).
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <stdexcept>
#include <string_view>
#include <type_traits>
#include <vector>

namespace sunbake {

/// The libraries' version, as MAJOR.MINOR.PATCH.
std::string_view version();

/// Bad input or a failed write. The message is one line, fit to show to a user.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline constexpr int max_source_side = 4096;
inline constexpr int max_output_side = 16384;

struct Size {
  int width = 0;
  int height = 0;

  constexpr std::size_t area() const { return static_cast<std::size_t>(width) * height; }
  bool operator==(const Size&) const = default;
};

/// Whole texels: `size` of them, from column `x` and row `y` on.
struct Rect {
  int x = 0;
  int y = 0;
  Size size;

  constexpr int right() const { return x + size.width; }
  constexpr int bottom() const { return y + size.height; }
  bool operator==(const Rect&) const = default;
};

/// Red, green, blue and alpha; 1 is full scale. Arithmetic works on each channel alone.
struct alignas(16) Rgba {
  std::array<float, 4> channels{};

  constexpr Rgba() = default;
  constexpr Rgba(float red, float green, float blue, float alpha)
      : channels{red, green, blue, alpha} {
#ifdef __GNUC__
    if (!std::is_constant_evaluated())
      *reinterpret_cast<Vector*>(this) = Vector{red, green, blue, alpha};
#endif
  }
  static constexpr Rgba all(float value) {
    return {value, value, value, value};
  }

  constexpr float& operator[](int channel) {
    return channels[channel];
  }
  constexpr float operator[](int channel) const {
    return channels[channel];
  }
  bool operator==(const Rgba&) const = default;

  friend Rgba operator+(const Rgba& a, const Rgba& b) {
    return a.with(b, std::plus());
  }
  friend Rgba operator-(const Rgba& a, const Rgba& b) {
    return a.with(b, std::minus());
  }
  friend Rgba operator*(const Rgba& a, const Rgba& b) {
    return a.with(b, std::multiplies());
  }
  friend Rgba operator/(const Rgba& a, const Rgba& b) {
    return a.with(b, std::divides());
  }
  /// NaN in either gives `b`.
  friend Rgba min(const Rgba& a, const Rgba& b) {
    return a.with(b, [](auto x, auto y) { return x < y ? x : y; });
  }
  friend Rgba max(const Rgba& a, const Rgba& b) {
    return a.with(b, [](auto x, auto y) { return x > y ? x : y; });
  }
  friend Rgba operator*(const Rgba& a, float factor) {
    return a * all(factor);
  }
  Rgba& operator+=(const Rgba& other) {
    return *this = *this + other;
  }
  Rgba& operator-=(const Rgba& other) {
    return *this = *this - other;
  }

 private:
#ifdef __GNUC__
  // Left to themselves, GCC and Clang often take the channels singly, even after a bit_cast.
  using Vector [[gnu::vector_size(16), gnu::may_alias]] = float;
#endif

  template <typename Operation>
  Rgba with(const Rgba& other, Operation operation) const {
    Rgba result;
#ifdef __GNUC__
    *reinterpret_cast<Vector*>(&result) =
        operation(*reinterpret_cast<const Vector*>(this), *reinterpret_cast<const Vector*>(&other));
#else
    for (int c = 0; c < 4; ++c) result[c] = operation(channels[c], other[c]);
#endif
    return result;
  }
};

inline constexpr int alpha_channel = 3;

/// Red, green, blue and alpha, a byte each.
using Rgba8 = std::array<std::uint8_t, 4>;

/// A rectangle of values, row after row with no padding.
template <typename T>
class Grid {
 public:
  Grid() = default;
  explicit Grid(Size size, const T& fill = {}) : size_(size), values_(size.area(), fill) {}

  /// Values that are all to be written before any is read. No page is touched until then, so
  /// threads that fill a large grid share that cost too.
  static Grid unfilled(Size size) {
    static_assert(std::is_trivially_copyable_v<T>);
    Grid grid;
    grid.size_ = size;
    grid.values_.resize(size.area());
    return grid;
  }

  Size size() const { return size_; }
  int width() const { return size_.width; }
  int height() const { return size_.height; }
  bool empty() const { return values_.empty(); }

  T& operator()(int x, int y) { return values_[index(x, y)]; }
  const T& operator()(int x, int y) const { return values_[index(x, y)]; }

  /// The value at (x, y), or the nearest one when that is outside.
  const T& clamped(int x, int y) const {
    return (*this)(std::clamp(x, 0, width() - 1), std::clamp(y, 0, height() - 1));
  }

  std::span<T> row(int y) { return values().subspan(index(0, y), width()); }
  std::span<const T> row(int y) const { return values().subspan(index(0, y), width()); }
  std::span<T> values() { return values_; }
  std::span<const T> values() const { return values_; }

  bool operator==(const Grid&) const = default;

 private:
  /// Leaves alone the values that it is given nothing to construct from.
  template <typename U>
  struct Allocator : std::allocator<U> {
    template <typename V>
    struct rebind {
      using other = Allocator<V>;
    };
    void construct(U* /*place*/) {}
  };

  std::size_t index(int x, int y) const { return static_cast<std::size_t>(y) * size_.width + x; }

  Size size_;
  std::vector<T, Allocator<T>> values_;
};

using Image = Grid<Rgba>;

/// Where light is added up and filtered.
enum class ColourSpace {
  stored,  ///< On the stored values, as a game that adds sprites to its frame does.
  srgb,    ///< In linear light. Integer samples are sRGB-encoded; floats are linear already.
};

/// What the fourth channel means.
enum class AlphaMode {
  opaque,         ///< Nothing: it is 1 everywhere.
  straight,       ///< Colour counts times alpha.
  premultiplied,  ///< Colour counts as it is.
  separate,       ///< A picture of its own, such as a mask: neither multiplies the other.
};

/// What a file says of its fourth channel.
enum class DeclaredAlpha {
  none,           ///< There is none; alpha is 1.
  undefined,      ///< Bits are stored, but the file calls them spare or undefined.
  straight,       ///< Straight alpha, or the file does not say.
  premultiplied,  ///< Colour is already multiplied by it.
};

enum class SampleType { uint8, uint16, floating };

/// A decoded file: its values exactly as stored (an 8-bit value v is v / 255.0F).
struct Picture {
  Image image;
  DeclaredAlpha alpha = DeclaredAlpha::none;
  SampleType samples = SampleType::uint8;
};

/// The file's word on its alpha, except that a channel which is 1 everywhere, or 0 everywhere
/// over a picture, means opaque.
AlphaMode detect_alpha(const Picture& picture);

/// The sRGB curve and its inverse, with the same bits on every machine. Negative values give 0.
float srgb_to_linear(float encoded);
float linear_to_srgb(float linear);

}  // namespace sunbake
