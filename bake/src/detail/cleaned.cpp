#include "detail/cleaned.hpp"

#include "numeric/filters.hpp"
#include "numeric/pictures.hpp"
#include "source/strays.hpp"

namespace sunbake::baking {
namespace {

/// The network errs by up to this share of the contrast within its sight. A smaller change is no
/// word on the noise, and would be ruin to a faint glow beside a bright spark.
constexpr float network_error = 0.02F;

/// JPEG leaves about this much, and no sure sign of itself. A larger change needs a cause in the
/// storage: without one it is the artist's, such as a thin ray of another colour.
constexpr float unexplained_noise = 12 * byte_step;

/// 0 where all texels nearby lie in 3 x 3 patches of one colour. That is flat art: noise leaves no
/// such patches side by side.
Grid<float> unevenness(const Source& source) {
  const Size size = source.light.size();
  const Image least = min3x3(source.light, source.wrap);
  const Image greatest = max3x3(source.light, source.wrap);
  const auto is_middle = [&](int x, int y) { return least(x, y) == greatest(x, y) ? 1.0F : 0.0F; };
  const Grid<float> patches = blur(tabulate(size, is_middle), 1, source.wrap);
  const auto is_outside = [&](int x, int y) { return patches(x, y) == 0 ? 1.0F : 0.0F; };
  return blur(tabulate(size, is_outside), 1, source.wrap);
}

/// `after`, given back the light that it has lost or gained since `before`: by no more than `most`
/// in each texel, and within the range of the texels there.
Image give_back(const Image& before, const Image& after, const Image& most, Wrapping wrap) {
  const Rgba lost = mean(before) - mean(after);
  const Image least = min3x3(before, wrap);
  const Image greatest = max3x3(before, wrap);
  const Image shares = tabulate(before.size(), [&](int x, int y) {
    Rgba room;
    for (int c = 0; c < 4; ++c)
      room[c] = lost[c] > 0 ? greatest(x, y)[c] - after(x, y)[c] : after(x, y)[c] - least(x, y)[c];
    return max(min(most(x, y), min(room, after(x, y))), {});
  });
  const Rgba given =
      clamp(divide(lost, mean(shares) + Rgba::all(1e-12F)), Rgba::all(-1), Rgba::all(1));
  return tabulate(before.size(), [&](int x, int y) { return after(x, y) + shares(x, y) * given; });
}

/// A DXT encoder's errors, for one, do not sum to 0. Their light is spread around the changes, and
/// only what has no room there undoes the changes themselves.
Image with_light_of(const Image& before, const Image& after, Wrapping wrap) {
  const Image changes =
      tabulate(before.size(), [&](int x, int y) { return abs(after(x, y) - before(x, y)); });
  const Image nearby = blur(blur(blur(changes, 1, wrap), 2, wrap), 4, wrap);
  return give_back(before, give_back(before, after, nearby, wrap), changes, wrap);
}

}  // namespace

Image unrounded(const Source& source, const Residual& residual, const Rgba& half_step) {
  const Image least = min3x3(source.light, source.wrap);
  const Image greatest = max3x3(source.light, source.wrap);
  return tabulate(least.size(), [&](int x, int y) {
    return clamp(residual.rings(x, y) + residual.picture(x, y), max(least(x, y) - half_step, {}),
                 greatest(x, y) + half_step);
  });
}

Image noise_found(const Residual& residual, const Image& detail) {
  const Image averaged = shrink(detail, detail.width() / residual.picture.width());
  return tabulate(averaged.size(),
                  [&](int x, int y) { return residual.picture(x, y) - averaged(x, y); });
}

Image possible_noise(const Source& source, const Rgba& half_step) {
  Image possible = find_strays(source);
  for (Rgba& texel : possible.values())
    texel = (texel + half_step) * 2 + Rgba::all(unexplained_noise);
  return possible;
}

Image wrongly_removed(const Image& seen, const Image& noise, const Image& possible, Wrapping wrap) {
  const Image kept = tabulate(seen.size(), [&](int x, int y) { return seen(x, y) - noise(x, y); });
  const Image least = min3x3(kept, wrap);
  const Image greatest = max3x3(kept, wrap);
  Image removed = tabulate(seen.size(), [&](int x, int y) {
    return seen(x, y) -
           clamp(seen(x, y), least(x, y) - possible(x, y), greatest(x, y) + possible(x, y));
  });
  return mean_square(removed) == Rgba{} ? Image() : std::move(removed);
}

Image cleaned(const Source& source, const Image& seen, const Image& noise, const Image& possible,
              bool hidden_tail, const Rgba& half_step) {
  const Size size = seen.size();
  const Wrapping wrap = source.wrap;
  const Image least = min3x3(seen, wrap);
  const Image greatest = max3x3(seen, wrap);
  const Image range = tabulate(size, [&](int x, int y) { return greatest(x, y) - least(x, y); });
  const Image contrast = blur(max3x3(range, wrap), 2, wrap);

  const Rgba ground = even_border(source.light).value_or(black_of(source.alpha));
  const bool keeps_tail = hidden_tail && ground == black_of(source.alpha);
  const auto is_lit = [&](int x, int y) { return source.light(x, y) != ground ? 1.0F : 0.0F; };
  const Grid<float> lit_nearby = blur(tabulate(size, is_lit), 1, wrap);
  const Grid<float> uneven = unevenness(source);
  const Rgba unseen_rounding = max(half_step - Rgba::all(byte_step / 2), {});
  const Image changed = tabulate(size, [&](int x, int y) {
    if (lit_nearby(x, y) == 0 && !keeps_tail) return ground;
    const Rgba error = contrast(x, y) * network_error + Rgba::all(1e-12F);
    const Rgba meant = clamp(divide(abs(noise(x, y)), error) - Rgba::all(1), {}, Rgba::all(1));
    const Rgba most = uneven(x, y) == 0 ? unseen_rounding : possible(x, y);
    const Rgba change = clamp(noise(x, y) * meant, most * -1, most);
    return clamp(seen(x, y) - change, max(least(x, y) - half_step, {}), greatest(x, y) + half_step);
  });
  return with_light_of(seen, changed, wrap);
}

}  // namespace sunbake::baking
