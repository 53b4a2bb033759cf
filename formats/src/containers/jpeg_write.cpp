// JPEG drops faint values and rings around black, and clipping the rings adds light. So each file
// is read back, and written again with what it missed until its light holds.
#include <cmath>
#include <memory>
#include <utility>

#include "containers/jpeg.hpp"
#include "containers/jpeg_errors.hpp"
#include "containers/layout.hpp"
#include "containers/trailer.hpp"

namespace sunbake::formats {
namespace {

/// Of each try. The finest costs twice the bytes, and is for pictures that an offset cannot mend,
/// and for black borders that would be lit.
constexpr std::array qualities{95, 95, 95, 100, 100, 100, 100, 100};

/// Of each channel's light: half of what a check allows by default.
constexpr double close_share = 0.005;
/// In codes. A darker texel counts as this, so that no try is spent on light that nobody could see.
constexpr double darkest = 0.05;

/// In codes. An offset fades out over this many toward black and toward white,
constexpr int fade = 2;
constexpr double largest_offset = 2;  ///< and is never larger than this.

/// Has all its room from the start, since an exception must not pass through libjpeg.
struct Destination : jpeg_destination_mgr {
  explicit Destination(std::size_t room) : buffer(std::make_unique_for_overwrite<JOCTET[]>(room)) {
    next_output_byte = buffer.get();
    free_in_buffer = room;
    init_destination = term_destination = [](j_compress_ptr) {};
    empty_output_buffer = [](j_compress_ptr jpeg) -> boolean {
      jpeg->err->msg_code = JERR_BUFFER_SIZE;
      JpegErrors::fail(reinterpret_cast<j_common_ptr>(jpeg));
    };
  }

  std::unique_ptr<JOCTET[]> buffer;
};

Bytes compress(std::span<const JSAMPLE> ycc, Size size, const WriteOptions& options, int quality) {
  std::size_t header_room = 2048;
  for (const Chunk& segment : options.chunks) header_room += 4 + segment.data.size();
  // libjpeg-turbo's bound. Pages that the file does not reach are never touched.
  Destination destination(6 * round_up(size.width, 8) * round_up(size.height, 8) + header_room);
  JpegErrors errors;
  jpeg_compress_struct jpeg{.err = &errors};
  const std::unique_ptr<jpeg_compress_struct, decltype(&jpeg_destroy_compress)> owner(
      &jpeg, jpeg_destroy_compress);
  errors.guarded("cannot encode", [&] {
    jpeg_create_compress(&jpeg);
    jpeg.dest = &destination;
    jpeg.image_width = size.width;
    jpeg.image_height = size.height;
    jpeg.input_components = 3;
    jpeg.in_color_space = JCS_YCbCr;
    jpeg_set_defaults(&jpeg);
    if (options.order == TexelOrder::grey) jpeg_set_colorspace(&jpeg, JCS_GRAYSCALE);
    jpeg_set_quality(&jpeg, quality, TRUE);
    jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = 1;
    jpeg.optimize_coding = TRUE;
    jpeg_start_compress(&jpeg, TRUE);
    for (const auto& [name, data] : options.chunks) {
      if (name != "APP1" && name != "APP2") continue;
      jpeg_write_marker(&jpeg, JPEG_APP0 + (name.back() - '0'),
                        reinterpret_cast<const JOCTET*>(data.data()), data.size());
    }
    for (int y = 0; y < size.height; ++y) {
      auto* row = const_cast<JSAMPROW>(&ycc[std::size_t{3} * size.width * y]);
      jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
  });
  const auto written =
      std::as_bytes(std::span(destination.buffer.get(), destination.next_output_byte));
  return {written.begin(), written.end()};
}

std::span<const Rgba8> texels_in(const Bytes& rgba) {
  return {reinterpret_cast<const Rgba8*>(rgba.data()), rgba.size() / sizeof(Rgba8)};
}

/// For each texel, 1 more than the index of its cell, or 0. Each cell's light is held by itself.
Grid<std::uint32_t> regions_of(const TextureInfo& info) {
  Grid<std::uint32_t> regions(info.size);
  const int scale = info.size.width / info.source_size.value_or(info.size).width;
  std::uint32_t region = 0;
  for (const Rect& cell : info.cells) {
    ++region;
    for (int y = cell.y * scale; y < cell.bottom() * scale; ++y)
      std::fill_n(&regions(cell.x * scale, y), cell.size.width * scale, region);
  }
  return regions;
}

/// A dark channel beside a lit one is lit by their rounding, and only going below 0 dims it.
double share_of_offset(const Rgba8& texel, int channel, double offset) {
  const int above_black = offset < 0 ? std::max({texel[0], texel[1], texel[2]}) : texel[channel];
  return std::min({above_black, 255 - texel[channel], fade}) / double{fade};
}

/// Finds the offset that gives one channel of one region its light, by the secant method.
class OffsetSearch {
 public:
  double offset() const { return offset_; }

  void add(const Rgba8& wanted, const Rgba8& found, int channel) {
    sums_.light += std::max<double>(wanted[channel], darkest);
    sums_.lack += wanted[channel] - found[channel];
    sums_.room_below += share_of_offset(wanted, channel, -1);
    sums_.room_above += share_of_offset(wanted, channel, 1);
  }

  /// Moves the offset by what has been added, and gives the share of the light that was amiss.
  double step(bool is_comparable) {
    const auto [light, lack, room_below, room_above] = std::exchange(sums_, {});
    const double room = lack < 0 ? room_below : room_above;
    if (room == 0) return 0;
    const double slope = is_comparable && offset_ != last_offset_
                             ? (last_lack_ - lack) / (offset_ - last_offset_)
                             : room;
    last_offset_ = offset_;
    last_lack_ = lack;
    offset_ = std::clamp(offset_ + lack / std::clamp(slope, room / 3, room), -largest_offset,
                         largest_offset);
    return std::abs(lack) / light;
  }

 private:
  struct Sums {
    double light, lack;
    double room_below, room_above;  ///< What an offset of one code would change, but for clipping.
  };

  Sums sums_{};
  double offset_ = 0;
  double last_offset_ = 0;
  double last_lack_ = 0;
};

using Searches = std::vector<std::array<OffsetSearch, 3>>;

/// By JFIF 1.02, which RGB below 0 suits too.
std::vector<JSAMPLE> ycc_with_offsets(std::span<const Rgba8> texels,
                                      std::span<const std::uint32_t> regions,
                                      const Searches& searches) {
  std::vector<JSAMPLE> ycc;
  ycc.reserve(3 * texels.size());
  std::array<double, 3> debt{};  // What rounding leaves passes to the next texel.
  for (std::size_t at = 0; at < texels.size(); ++at) {
    std::array<double, 3> rgb{};
    for (int c = 0; c < 3; ++c) {
      const double offset = searches[regions[at]][c].offset();
      debt[c] += offset * share_of_offset(texels[at], c, offset);
      const int step = static_cast<int>(debt[c] + (debt[c] < 0 ? -0.499 : 0.499));
      debt[c] -= step;
      rgb[c] = texels[at][c] + step;
    }
    const double luma = 0.299 * rgb[0] + 0.587 * rgb[1] + 0.114 * rgb[2];
    for (const double value : {luma, 128 + (rgb[2] - luma) / 1.772, 128 + (rgb[0] - luma) / 1.402})
      ycc.push_back(static_cast<JSAMPLE>(std::clamp(value + 0.5, 0.0, 255.0)));
  }
  return ycc;
}

bool has_black_border(const Bytes& rgba, Size size) {
  for (int y = 0; y < size.height; ++y) {
    const int step = y == 0 || y + 1 == size.height ? 1 : std::max(1, size.width - 1);
    for (int x = 0; x < size.width; x += step) {
      const auto texel = load<Rgba8>(&row_of(rgba, size, y)[x * sizeof(Rgba8)]);
      if ((texel[0] | texel[1] | texel[2]) != 0) return false;
    }
  }
  return true;
}

}  // namespace

Bytes encode_jpeg(const Texture& texture, const WriteOptions& options) {
  const Bytes& rgba = texture.levels[0];
  const Size size = texture.info.size;
  const std::span<const Rgba8> wanted = texels_in(rgba);
  const Grid<std::uint32_t> regions = regions_of(texture.info);
  Searches searches(texture.info.cells.size() + 1);
  Bytes best;
  double least_miss = std::numeric_limits<double>::max();
  int last_quality = 0;
  for (const int quality : qualities) {
    Bytes file =
        compress(ycc_with_offsets(wanted, regions.values(), searches), size, options, quality);
    const Bytes read_back = std::move(read_jpeg(Input(file), Purpose::texture).levels[0]);
    if (quality < qualities.back() && has_black_border(rgba, size) &&
        !has_black_border(read_back, size))
      continue;
    const std::span<const Rgba8> found = texels_in(read_back);
    for (std::size_t at = 0; at < wanted.size(); ++at) {
      for (int c = 0; c < 3; ++c) searches[regions.values()[at]][c].add(wanted[at], found[at], c);
    }
    double miss = 0;
    for (auto& region : searches) {
      for (OffsetSearch& search : region)
        miss = std::max(miss, search.step(quality == last_quality));
    }
    last_quality = quality;
    if (miss < least_miss) {
      least_miss = miss;
      best = std::move(file);
    }
    if (miss <= close_share) break;
  }
  append(best, make_trailer(texture.info.record));
  return best;
}

}  // namespace sunbake::formats
