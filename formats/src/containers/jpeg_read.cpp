#include <memory>

#include "containers/chunks.hpp"
#include "containers/jpeg.hpp"
#include "containers/jpeg_errors.hpp"

namespace sunbake::formats {
namespace {

constexpr const char* damaged = "damaged JPEG, or one of a kind that is not supported";

/// Each scan of a progressive file costs a pass over the picture, and only a few bytes.
constexpr int max_scans = 100;

void limit_scans(j_common_ptr codec) {
  if (reinterpret_cast<j_decompress_ptr>(codec)->input_scan_number <= max_scans) return;
  codec->err->msg_code = JERR_NOTIMPL;
  JpegErrors::fail(codec);
}

/// Adobe, whose files these are, stores each ink as 255 less its amount.
void inks_to_rgba(Bytes& texels) {
  for (std::size_t at = 0; at < texels.size(); at += sizeof(Rgba8)) {
    auto texel = load<Rgba8>(&texels[at]);
    for (int channel = 0; channel < alpha_channel; ++channel)
      texel[channel] = (texel[channel] * texel[3] + 127) / 255;
    texel[alpha_channel] = 255;
    store(&texels[at], texel);
  }
}

/// The colour profile, and the orientation.
std::vector<Chunk> segments_of(const jpeg_decompress_struct& jpeg) {
  constexpr std::string_view exif_mark{"Exif\0\0", 6};
  std::vector<Chunk> segments;
  for (jpeg_saved_marker_ptr saved = jpeg.marker_list; saved != nullptr; saved = saved->next) {
    const auto data = std::as_bytes(std::span(saved->data, saved->data_length));
    // A profile for inks does not suit the colours that they are turned into.
    if (text_of(data).starts_with("ICC_PROFILE") && jpeg.num_components < 4)
      segments.push_back({"APP2", {data.begin(), data.end()}});
    if (!text_of(data).starts_with(exif_mark)) continue;
    if (const std::optional<Bytes> exif = orientation_alone(data.subspan(exif_mark.size()))) {
      Bytes& segment = segments.emplace_back(Chunk{"APP1"}).data;
      append(segment, bytes_of(exif_mark));
      append(segment, *exif);
    }
  }
  return segments;
}

/// Whether every scan has come, though the file ended without saying so.
bool has_every_scan(const jpeg_decompress_struct& jpeg) {
  for (int component = 0; component < jpeg.num_components; ++component) {
    if (jpeg.comp_info[component].quant_table == nullptr) return false;
    const bool is_coarse =
        jpeg.progressive_mode != 0 && std::ranges::count(jpeg.coef_bits[component], 0) < DCTSIZE2;
    if (is_coarse) return false;
  }
  return jpeg.arith_code == 0;  // That decoder makes up what it lacks, in silence.
}

}  // namespace

Raster read_jpeg(const Input& input, Purpose purpose) {
  const Bytes bytes = input.read_all(max_file_size(purpose));
  JpegErrors errors;
  jpeg_progress_mgr progress{.progress_monitor = limit_scans};
  jpeg_decompress_struct jpeg{.err = &errors};
  const std::unique_ptr<jpeg_decompress_struct, decltype(&jpeg_destroy_decompress)> owner(
      &jpeg, jpeg_destroy_decompress);
  errors.guarded(damaged, [&] {
    jpeg_create_decompress(&jpeg);
    jpeg.progress = &progress;
    jpeg_mem_src(&jpeg, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
    for (const int marker : {JPEG_APP0 + 1, JPEG_APP0 + 2})
      jpeg_save_markers(&jpeg, marker, 0xFFFF);
    jpeg_read_header(&jpeg, TRUE);
  });

  Raster raster{.size = checked_size(jpeg.image_width, jpeg.image_height, purpose)};
  raster.storage.options.order = jpeg.num_components == 1 ? TexelOrder::grey : TexelOrder::rgb;
  raster.storage.options.chunks = segments_of(jpeg);
  const bool inks = jpeg.out_color_space == JCS_CMYK;
  if (!inks) jpeg.out_color_space = JCS_EXT_RGBA;
  Bytes& texels = raster.levels.emplace_back(raster.size.area() * sizeof(Rgba8));
  errors.guarded(damaged, [&] {
    jpeg_start_decompress(&jpeg);
    while (jpeg.output_scanline < jpeg.output_height) {
      auto* row = reinterpret_cast<JSAMPROW>(
          &texels[sizeof(Rgba8) * jpeg.output_width * jpeg.output_scanline]);
      jpeg_read_scanlines(&jpeg, &row, 1);
    }
  });
  if (errors.ran_out && !has_every_scan(jpeg)) throw cut_short();
  if (inks) inks_to_rgba(texels);
  return raster;
}

}  // namespace sunbake::formats
