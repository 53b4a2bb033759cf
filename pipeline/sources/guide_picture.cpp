#include "pipeline/sources/guide_picture.hpp"

#include <fmt/core.h>

#include <bit>
#include <cmath>

#include "pipeline/sizes/resize.hpp"
#include "pipeline/sources/flip.hpp"
#include "sunbake/edit.hpp"
#include "text/errors.hpp"
#include "text/figures.hpp"

namespace sunbake::pipeline {

void load_guide(const std::filesystem::path& file, bool is_flipped, LoadedSource& loaded) try {
  Picture picture = read_picture(file);
  const Size own = picture.image.size();
  const double across = 1.0 * own.width / loaded.stored_size.width;
  if (std::abs(across * loaded.stored_size.height - own.height) > std::max(1.0, across)) {
    throw Error(fmt::format("it is {}, which is not the shape of the source's {}", size_text(own),
                            size_text(loaded.stored_size)));
  }
  Source& source = loaded.source;
  const bool has_alpha = detect_alpha(picture) != AlphaMode::opaque;
  const bool is_encoded =
      source.colour_space == ColourSpace::srgb && picture.samples != SampleType::floating;
  for (Rgba& texel : picture.image.values()) {
    if (!has_alpha) texel[alpha_channel] = 1;
    for (int c = 0; is_encoded && c < alpha_channel; ++c) texel[c] = srgb_to_linear(texel[c]);
  }
  if (is_flipped) flip(picture.image);

  const Size size = source.light.size();
  const auto upsampling =
      static_cast<int>(std::bit_ceil<unsigned>(std::clamp(own.width / size.width, 2, 8)));
  const Size wanted{size.width * upsampling, size.height * upsampling};
  set_guide(source, wanted == own ? std::move(picture.image) : resized(picture.image, wanted));
} catch (const Error&) {
  throw Error("its guide cannot be used: " + describe_exception(file));
}

}  // namespace sunbake::pipeline
