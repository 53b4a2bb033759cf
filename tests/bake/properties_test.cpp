// What holds for any picture, any settings and any machine.
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <cmath>
#include <numeric>

#include "bake/helpers.hpp"
#include "formats/simd/targets.hpp"
#include "sunbake/read.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace sunbake::test::properties_tests {

namespace {

/// Flares, noise, lone texels and flat fields, of any depth and kind of alpha.
Picture any_picture(Random& random) {
  const Size size{1 + random.below(28), 1 + random.below(28)};
  const Family& kind = families()[random.below(static_cast<int>(families().size()))];
  // One draw a statement or in braces: the order of a call's arguments is up to the compiler.
  const unsigned seed = random.below(1000);
  const std::array place{random.between(0, size.width), random.between(0, size.height),
                         random.between(1, 20)};
  const Recording recording =
      random.below(2) == 0 ? eight_bits : Recording{.point_sampled = random.below(2) == 0};
  Picture picture = record(kind.make(seed, place[0], place[1], place[2]), size, recording);
  const int style = random.below(8);
  const bool has_alpha = random.below(2) == 0;
  const Rgba flat = grey(random.below(256));
  for (Rgba& texel : picture.image.values()) {
    if (style == 0) {
      for (int c = 0; c < 3; ++c) texel[c] = random.below(256) / 255.0F;
    }
    if (style == 1) texel = grey(random.below(20) == 0 ? 255 : 0);
    if (style == 2) texel = flat;
    if (has_alpha) texel[alpha_channel] = style == 3 ? random.below(256) / 255.0F : texel[1];
  }
  if (has_alpha)
    picture.alpha = random.below(4) == 0 ? DeclaredAlpha::premultiplied : DeclaredAlpha::straight;
  return picture;
}

/// A few soft blobs of any size, colour and strength, with their shape in colour, alpha or both.
Picture any_soft_sprite(Random& random) {
  const Size size{4 + random.below(44), 4 + random.below(44)};
  struct Blob {
    float x, y, width, height, strength;
    Rgba colour;
  };
  std::vector<Blob> blobs(1 + random.below(4));
  const float strength = random.below(3) == 0 ? random.between(0.02F, 0.2F) : 1;
  const auto place = [&](int side) { return random.between(0.25F, 0.75F) * side; };
  const auto spread = [&](int side) { return 1 + random.between(0, 0.2F) * side; };
  for (Blob& blob : blobs) {
    blob = {place(size.width),
            place(size.height),
            spread(size.width),
            spread(size.height),
            random.between(0.3F, 1.3F) * strength,
            {random.between(0, 1), random.between(0, 1), random.between(0, 1), 1}};
  }
  const int style = random.below(3);
  return sprite(size, [&](float x, float y) {
    Rgba total;
    for (const Blob& blob : blobs) {
      total += blob.colour * (blob.strength * std::exp(-baking::square((x - blob.x) / blob.width) -
                                                       baking::square((y - blob.y) / blob.height)));
    }
    const float alpha = total[alpha_channel];
    if (style == 0) return total;
    const Rgba colour = alpha * 255 >= 0.5F ? total * (1 / alpha) : Rgba::all(style == 1 ? 0 : 1);
    return baking::with_alpha(colour, alpha);
  });
}

/// How far any texel lies outside the range of the 3 x 3 source texels around it, when that is
/// widened by half for the crests between them, and by an eighth of any step just beyond.
float farthest_outside(const Image& picture, const Image& source) {
  const int scale = picture.width() / source.width();
  const Image least = baking::min3x3(source);
  const Image greatest = baking::max3x3(source);
  const Image wider_least = baking::min3x3(least);
  const Image wider_greatest = baking::max3x3(greatest);
  float farthest = 0;
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      const Rgba& low = least(x / scale, y / scale);
      const Rgba& high = greatest(x / scale, y / scale);
      const Rgba outside =
          max(low - picture(x, y), picture(x, y) - high) - (high - low) * 0.5F -
          (wider_greatest(x / scale, y / scale) - wider_least(x / scale, y / scale)) * 0.125F;
      farthest = std::max(farthest, baking::largest(outside));
    }
  }
  return farthest;
}

/// Both the rounded and the unrounded texels of every level.
std::vector<std::vector<std::byte>> all_bytes(const Source& source,
                                              const AnalysisOptions& options) {
  const Model model = analyse(source, options).model;
  const Texture texture = draw_texture(model, options.scale);
  std::vector<std::vector<std::byte>> levels = texture.levels;
  for (const auto& level : texture.levels) levels.emplace_back(level.size() * sizeof(float));
  draw(model, {.scale = options.scale, .rounded = false, .unrounded = true},
       [&](const Strip& strip) {
         const std::size_t offset = sizeof(Rgba) * strip.first_row * strip.size.width;
         std::memcpy(&levels[texture.info.levels + strip.level][offset], strip.unrounded.data(),
                     strip.unrounded.size_bytes());
       });
  return levels;
}

Source varied_source(const std::string& name) {
  const int side = name == "star" ? 140 : 45;  // large enough to be shared between threads
  Picture picture =
      record(sample_of(name, side), {side, side - 2}, {.point_sampled = name == "star"});
  if (name == "ragged") {
    picture.alpha = DeclaredAlpha::straight;
    for (Rgba& texel : picture.image.values()) texel[alpha_channel] = texel[1];
  }
  return prepare(picture,
                 {.colour_space = name == "streak" ? ColourSpace::srgb : ColourSpace::stored});
}

}  // namespace

TEST_CASE("any small picture keeps its light and its black border, and stays finite") {
  std::vector<unsigned> seeds(400);
  std::iota(seeds.begin(), seeds.end(), 0);
  // From a longer search: an offset that left a value under 0, and dither that lit a faded border.
  seeds.insert(seeds.end(), {2156, 5156});
  for (const unsigned seed : seeds) {
    CAPTURE(seed);
    Random random(seed);
    const Picture picture = any_picture(random);
    const Source source = prepare(
        picture, {.colour_space = random.below(4) == 0 ? ColourSpace::srgb : ColourSpace::stored,
                  .fade_border = random.below(4) == 0});
    const AnalysisOptions options{
        std::array{Method::fit, Method::fit, Method::rings, Method::filter}[random.below(4)],
        random.below(2) == 0 ? Detail::automatic : Detail::rays, 1 + random.below(9)};
    const CheckResult result = bake_and_check(source, options);
    CHECK(result.light_passed);
    CHECK(result.border_passed);

    std::atomic<bool> in_range = true;
    draw(analyse(source, options).model, {.scale = options.scale, .unrounded = true},
         [&](const Strip& strip) {
           for (const Rgba& texel : strip.unrounded) {
             for (const float value : texel.channels)
               in_range = in_range && value >= 0 && value < 1.5F;
           }
         });
    CHECK(in_range);
  }
}

TEST_CASE("any soft sprite passes the check, and stays near the source texels around it") {
  constexpr std::array modes{AlphaMode::straight, AlphaMode::straight, AlphaMode::premultiplied,
                             AlphaMode::separate, AlphaMode::opaque};
  int retries = 0;
  for (unsigned seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Picture picture = any_soft_sprite(random);
    const Source source = prepare(
        picture, {.alpha = modes[random.below(modes.size())],
                  .colour_space = random.below(5) == 0 ? ColourSpace::srgb : ColourSpace::stored});
    const int scale = 1 + random.below(9);
    for (const bool safe : {false, true}) {
      CAPTURE(safe);
      const Model model = analyse(source, {.scale = scale, .safe = safe}).model;
      const bool passed = check(source, draw_texture(model, scale)).passed();
      if (!passed && !safe) {  // the pipeline bakes it again, the safe way
        ++retries;
        continue;
      }
      CHECK(passed);
      const Image stored = unrounded(model, scale);
      const Image light = source.alpha == AlphaMode::straight ? multiplied(stored) : stored;
      CHECK(farthest_outside(light, source.light) * 255 < 4);
    }
  }
  CHECK(retries <= 3);
}

TEST_CASE("white that touches a black border keeps its light") {
  const int side = GENERATE(3, 16, 64);
  Image square({side, side}, grey(0));
  for (int y = 1; y + 1 < side; ++y) std::fill_n(&square(1, y), side - 2, grey(255));
  const AnalysisOptions options{.method = GENERATE(Method::fit, Method::rings, Method::filter),
                                .scale = GENERATE(2, 8)};
  CAPTURE(side, options.method, options.scale);
  const CheckResult result = bake_and_check(prepare({square}), options);
  CHECK((result.light_passed && result.border_passed));
}

TEST_CASE("the bytes are the same on every instruction set") {
  const Source source = varied_source(GENERATE("bands", "ragged", "aperture", "streak", "star"));
  const AnalysisOptions options{GENERATE(Method::fit, Method::rings), Detail::automatic,
                                GENERATE(3, 4)};
  const auto expected = all_bytes(source, options);
  const std::vector<simd::Target> supported = simd::supported_targets();
  for (const simd::Target target : supported) {
    CAPTURE(target);
    simd::use_target(target);
    CHECK((all_bytes(source, options) == expected));
  }
  simd::use_target(supported.front());
}

TEST_CASE("the bytes are the same for any number of threads") {
  const Source source = varied_source(GENERATE("ragged", "star"));
  const AnalysisOptions options{GENERATE(Method::fit, Method::rings), Detail::automatic, 3};
  const auto with_threads = [&](int threads) {
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
    return tbb::task_arena(threads).execute([&] { return all_bytes(source, options); });
  };
  const auto expected = with_threads(1);
  CHECK((with_threads(2) == expected));
  CHECK((with_threads(5) == expected));
}

TEST_CASE("real flares keep their light: the fit to 0.1%, and the recipe to 1%", "[slow]") {
  const auto shared = shared_dir();
  if (!shared) return;
  int files = 0;
  for (const auto& entry : std::filesystem::directory_iterator(*shared / "corpus" / "flares")) {
    if (!has_picture_extension(entry.path())) continue;
    CAPTURE(entry.path().filename().string());
    const Source source = prepare(read_picture(entry.path()));
    CHECK(bake_and_check(source, {}, {.tolerance = 0.001}).passed());
    const CheckResult recipe = bake_and_check(source, {Method::rings, Detail::rays});
    CHECK((recipe.light_passed && recipe.border_passed));
    ++files;
  }
  CHECK(files > 0);
}

}  // namespace sunbake::test::properties_tests
