// JPEG drops faint values and rings around black, and clipping the rings adds light. So each file
// is read back, and written again with what it missed until its light holds.
#include <cmath>
#include <memory>

#include "containers/jpeg.hpp"
#include "containers/jpeg_errors.hpp"
#include "containers/layout.hpp"
#include "containers/trailer.hpp"

namespace sunbake::formats {
namespace {

/// Of each try. The finest costs twice the bytes, and is for pictures that an offset cannot mend,
/// and for black borders that would be lit.
constexpr std::array qualities{95, 95, 95, 100, 100, 100};

/// Of each channel's light: half of what a check allows by default.
constexpr double close_share = 0.005;

/// In codes. An offset fades out over this many toward black and toward white,
constexpr int fade = 2;
constexpr double largest_offset = 1;  ///< and is never larger than this.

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

Bytes compress(std::span<const std::byte> rgba, Size size, const WriteOptions& options,
               int quality) {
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
    jpeg.input_components = sizeof(Rgba8);
    jpeg.in_color_space = JCS_EXT_RGBX;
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
      auto* row = reinterpret_cast<JSAMPROW>(const_cast<std::byte*>(row_of(rgba, size, y).data()));
      jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
  });
  const auto written =
      std::as_bytes(std::span(destination.buffer.get(), destination.next_output_byte));
  return {written.begin(), written.end()};
}

using Sums = std::array<double, 4>;

template <typename Measure>
Sums sums_of(const Bytes& rgba, Measure measure) {
  Sums sums{};
  for (std::size_t at = 0; at < rgba.size(); ++at)
    sums[at % 4] += measure(std::to_integer<int>(rgba[at]));
  return sums;
}

Sums light_of(const Bytes& rgba) {
  return sums_of(rgba, [](int code) { return code; });
}

double share_of_offset(int code) {
  return std::min({code, 255 - code, fade}) / double{fade};
}

/// What rounding leaves passes to the next texel.
Bytes with_offset(Bytes rgba, const Sums& offset) {
  Sums debt{};
  for (std::size_t at = 0; at < rgba.size(); ++at) {
    const int code = std::to_integer<int>(rgba[at]);
    double& due = debt[at % 4] += offset[at % 4] * share_of_offset(code);
    const int step = due > 0.5 ? 1 : due < -0.5 ? -1 : 0;
    due -= step;
    rgba[at] = static_cast<std::byte>(code + step);
  }
  return rgba;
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
  const Sums wanted = light_of(rgba);
  const Sums room = sums_of(rgba, share_of_offset);
  Sums offset{};
  Bytes best;
  double least_miss = std::numeric_limits<double>::max();
  for (const int quality : qualities) {
    Bytes file = compress(with_offset(rgba, offset), size, options, quality);
    const Bytes read_back = std::move(read_jpeg(Input(file), Purpose::texture).levels[0]);
    if (quality < qualities.back() && has_black_border(rgba, size) &&
        !has_black_border(read_back, size))
      continue;
    const Sums found = light_of(read_back);
    double miss = 0;
    for (int channel = 0; channel < alpha_channel; ++channel) {
      if (room[channel] == 0) continue;
      const double lack = wanted[channel] - found[channel];
      miss = std::max(miss, std::abs(lack) / wanted[channel]);
      offset[channel] =
          std::clamp(offset[channel] + lack / room[channel], -largest_offset, largest_offset);
    }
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
