// PNG is the commonest source after TGA, and libpng reads one in less time than OpenImageIO takes
// to load.
#include <png.h>

#include <csetjmp>

#include "containers/chunks.hpp"
#include "containers/png.hpp"
#include "containers/png_animation.hpp"

namespace sunbake::formats {
namespace {

class PngReader {
 public:
  explicit PngReader(std::span<const std::byte> bytes)
      : cursor_(bytes),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning)),
        info_(png_create_info_struct(png_)) {
    if (info_ == nullptr) throw std::bad_alloc();
    png_set_read_fn(png_, this, on_read);
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // ours has the better message
  }
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;

  Raster read(Purpose purpose) {
    guarded([&] { png_read_info(png_, info_); });
    const bool alpha = (png_get_color_type(png_, info_) & PNG_COLOR_MASK_ALPHA) != 0 ||
                       png_get_valid(png_, info_, PNG_INFO_tRNS) != 0;
    Raster raster{.size = checked_size(png_get_image_width(png_, info_),
                                       png_get_image_height(png_, info_), purpose),
                  .sample = png_get_bit_depth(png_, info_) == 16 ? Sample::uint16 : Sample::uint8,
                  .alpha = alpha ? DeclaredAlpha::straight : DeclaredAlpha::none};
    const bool colour = (png_get_color_type(png_, info_) & PNG_COLOR_MASK_COLOR) != 0;
    raster.storage.options.order = colour ? (alpha ? TexelOrder::rgba : TexelOrder::rgb)
                                          : (alpha ? TexelOrder::grey_alpha : TexelOrder::grey);
    raster.storage.pixel = pixel_of(raster.sample);
    const std::uint64_t packed = png_get_rowbytes(png_, info_) * raster.size.height;
    if (packed / max_deflate_ratio > cursor_.remaining()) throw cut_short();

    const std::size_t row_bytes = raster.size.width * texel_bytes(raster.sample);
    Bytes& texels = raster.levels.emplace_back(row_bytes * raster.size.height);
    std::vector<png_bytep> rows(raster.size.height);
    for (std::size_t y = 0; y < rows.size(); ++y) {
      rows[y] = reinterpret_cast<png_bytep>(&texels[y * row_bytes]);
    }
    guarded([&] { read_as_rgba(rows.data()); });
    return raster;
  }

 private:
  /// libpng fails by longjmp, so `calls` must hold nothing that has a destructor.
  template <typename Calls>
  void guarded(Calls calls) {
    if (setjmp(png_jmpbuf(png_)) != 0) throw ended_ ? cut_short() : Error("damaged PNG: " + cause_);
    calls();
  }

  void read_as_rgba(png_bytepp rows) {
    png_set_expand(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 0xFFFF, PNG_FILLER_AFTER);
    png_set_swap(png_);
    png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    png_read_image(png_, rows);  // It checks the rows, so what follows them may be missing.
  }

  static void on_read(png_structp png, png_bytep out, std::size_t count) {
    auto& self = *static_cast<PngReader*>(png_get_io_ptr(png));
    self.ended_ = count > self.cursor_.remaining();
    if (self.ended_) png_longjmp(png, 1);
    std::memcpy(out, self.cursor_.take(count).data(), count);
  }

  static void on_error(png_structp png, png_const_charp message) {
    static_cast<PngReader*>(png_get_error_ptr(png))->cause_ = message;
    png_longjmp(png, 1);
  }

  static void on_warning(png_structp /*png*/, png_const_charp /*message*/) {}

  Cursor cursor_;
  bool ended_ = false;
  std::string cause_;
  png_structp png_;
  png_infop info_;
};

Raster decode_still(std::span<const std::byte> file, Purpose purpose) {
  return PngReader(file).read(purpose);
}

/// What says how colours are meant, which way is up, and to ZDoom where the sprite stands and that
/// its grey is alpha.
std::vector<Chunk> chunks_to_carry(std::span<const PngChunk> chunks) {
  std::vector<Chunk> carried;
  for (const std::string_view name :
       {"cICP", "iCCP", "sRGB", "gAMA", "cHRM", "eXIf", "grAb", "alPh"}) {
    const auto found = std::ranges::find(chunks, name, &PngChunk::name);
    if (found == chunks.end()) continue;
    const std::optional<Bytes> data = name == "eXIf"
                                          ? orientation_alone(found->data)
                                          : Bytes(found->data.begin(), found->data.end());
    if (data) carried.push_back({std::string(name), *data});
  }
  return carried;
}

}  // namespace

Raster read_png_frame(const Input& input, Purpose purpose, int frame) {
  const Bytes bytes = input.read_all(max_file_size(purpose));
  Raster raster = decode_still(bytes, purpose);
  const std::vector<PngChunk> chunks = png_chunks_of(bytes);
  raster.storage.options.chunks = chunks_to_carry(chunks);
  const auto is_srgb_note = [](const PngChunk& chunk) {
    return chunk.name == "tEXt" && text_of(chunk.data) == png_srgb_note;
  };
  if (std::ranges::any_of(chunks, is_srgb_note)) raster.colour_space = ColourSpace::srgb;

  const int frames = raster.storage.frames = png_frame_count(chunks);
  check_animation(frames, frames * raster.size.area(), raster.size);
  if (frames > 1) draw_png_frame(chunks, frame, decode_still, raster);
  return raster;
}

int count_png_frames(const Input& input) {
  return png_frame_count(png_chunks_of(input.read_all(max_picture_file_size)));
}

}  // namespace sunbake::formats
