// Each frame draws a part of one screen, over what the frame before has left there.
#include "containers/gif.hpp"

#include <gif_lib.h>

#include <memory>

namespace sunbake::formats {
namespace {

class GifReader {
 public:
  explicit GifReader(std::span<const std::byte> bytes) : cursor_(bytes) {
    int code = 0;
    gif_.reset(DGifOpen(this, on_read, &code));
    if (!gif_) throw failure(code);
  }

  Raster read(Purpose purpose, int wanted) {
    Raster raster{.size = checked_size(gif_->SWidth, gif_->SHeight, purpose)};
    screen_ = Grid<Rgba8>(raster.size);
    int frames = 0;
    // Many files end with their last frame, and lack the byte that says so.
    for (; (frames == 0 || cursor_.remaining() > 0) && reach_frame(); ++frames) {
      claimed_ += std::max(Size{gif_->Image.Width, gif_->Image.Height}.area(), raster.size.area());
      check_animation(frames + 1, claimed_, raster.size);
      if (frames > wanted) {
        skip_frame();
        continue;
      }
      const Grid<Rgba8> before =
          control_.DisposalMode == DISPOSE_PREVIOUS ? screen_ : Grid<Rgba8>();
      draw_frame();
      if (frames < wanted) dispose(before);
    }
    if (wanted < 0 || wanted >= frames) throw Error("there is no frame " + std::to_string(wanted));

    append(raster.levels.emplace_back(), std::as_bytes(screen_.values()));
    const auto is_clear = [](const Rgba8& texel) { return texel[alpha_channel] == 0; };
    if (std::ranges::any_of(screen_.values(), is_clear)) raster.alpha = DeclaredAlpha::straight;
    raster.storage.frames = frames;
    return raster;
  }

 private:
  struct Close {
    void operator()(GifFileType* gif) const { DGifCloseFile(gif, nullptr); }
  };

  static constexpr GraphicsControlBlock no_control{DISPOSAL_UNSPECIFIED, false, 0,
                                                   NO_TRANSPARENT_COLOR};

  Error failure(int code) const {
    const char* const cause = GifErrorString(code);
    return ended_ ? cut_short()
                  : Error(std::string("damaged GIF: ") +
                          (cause != nullptr ? cause : "it cannot be read"));
  }

  void require(int status) const {
    if (status != GIF_OK) throw failure(gif_->Error);
  }

  /// Reads up to the texels of the next frame, if there is one.
  bool reach_frame() {
    control_ = no_control;
    GifRecordType record = UNDEFINED_RECORD_TYPE;
    for (require(DGifGetRecordType(gif_.get(), &record)); record == EXTENSION_RECORD_TYPE;
         require(DGifGetRecordType(gif_.get(), &record))) {
      int kind = 0;
      GifByteType* block = nullptr;
      require(DGifGetExtension(gif_.get(), &kind, &block));
      if (kind == GRAPHICS_EXT_FUNC_CODE && block != nullptr)
        DGifExtensionToGCB(block[0], block + 1, &control_);
      while (block != nullptr) require(DGifGetExtensionNext(gif_.get(), &block));
    }
    if (record != IMAGE_DESC_RECORD_TYPE) return false;
    require(DGifGetImageDesc(gif_.get()));
    return true;
  }

  void skip_frame() {
    int code_bits = 0;
    GifByteType* block = nullptr;
    require(DGifGetCode(gif_.get(), &code_bits, &block));
    while (block != nullptr) require(DGifGetCodeNext(gif_.get(), &block));
  }

  void draw_frame() {
    const GifImageDesc& frame = gif_->Image;
    const ColorMapObject* const palette =
        frame.ColorMap != nullptr ? frame.ColorMap : gif_->SColorMap;
    if (palette == nullptr) throw Error("damaged GIF: a frame has no palette");
    if (frame.Width < 1 || frame.Height < 1) throw Error("damaged GIF: a frame is empty");
    std::vector<GifPixelType> numbers(frame.Width);
    const auto draw_rows = [&](int first, int step) {
      for (int y = frame.Top + first; y < frame.Top + frame.Height; y += step) {
        require(DGifGetLine(gif_.get(), numbers.data(), frame.Width));
        const int right =
            y < screen_.height() ? std::min(frame.Left + frame.Width, screen_.width()) : 0;
        for (int x = frame.Left; x < right; ++x) {
          const int number = numbers[x - frame.Left];
          if (number == control_.TransparentColor) continue;
          const GifColorType colour =
              number < palette->ColorCount ? palette->Colors[number] : GifColorType{};
          screen_(x, y) = {colour.Red, colour.Green, colour.Blue, 255};
        }
      }
    };
    if (!frame.Interlace) return draw_rows(0, 1);
    draw_rows(0, 8);
    for (int step = 8; step > 1; step /= 2) draw_rows(step / 2, step);
  }

  /// As browsers do, "background" is taken as transparent.
  void dispose(const Grid<Rgba8>& before) {
    if (control_.DisposalMode == DISPOSE_PREVIOUS) screen_ = before;
    if (control_.DisposalMode != DISPOSE_BACKGROUND) return;
    const GifImageDesc& frame = gif_->Image;
    for (int y = frame.Top; y < std::min(frame.Top + frame.Height, screen_.height()); ++y) {
      for (int x = frame.Left; x < std::min(frame.Left + frame.Width, screen_.width()); ++x)
        screen_(x, y) = {};
    }
  }

  static int on_read(GifFileType* gif, GifByteType* out, int count) {
    auto& self = *static_cast<GifReader*>(gif->UserData);
    self.ended_ = static_cast<std::size_t>(count) > self.cursor_.remaining();
    if (self.ended_) return 0;
    std::ranges::copy(self.cursor_.take(count), reinterpret_cast<std::byte*>(out));
    return count;
  }

  Cursor cursor_;
  bool ended_ = false;
  std::unique_ptr<GifFileType, Close> gif_;
  GraphicsControlBlock control_ = no_control;
  Grid<Rgba8> screen_;
  std::uint64_t claimed_ = 0;
};

}  // namespace

Raster read_gif_frame(const Input& input, Purpose purpose, int frame) {
  const Bytes bytes = input.read_all(max_file_size(purpose));
  return GifReader(bytes).read(purpose, frame);
}

}  // namespace sunbake::formats
