#include "bake/quality/score.hpp"

#include <cmath>
#include <numbers>

#include "bake/quality/storage.hpp"

namespace sunbake::test {
namespace {

struct Row {
  std::string name;
  std::vector<Family> families;
  Recording recording;
  float aspect = 1;      ///< The frame's height over its width.
  float off_centre = 0;  ///< As a share of the width.
  bool dxt1 = false;     ///< In place of the recording.
};

std::vector<Row> rows() {
  std::vector<Row> all;
  for (const Family& kind : families()) all.push_back({kind.name, {kind}});
  const Family fire{"flame", flame};
  all.push_back({fire.name, {fire}});
  const std::vector round{family("glow"), family("bands"), family("halo")};
  all.push_back({"rgb555", round, {.bits = {5, 5, 5}, .widening = Widening::scaled}});
  all.push_back({"rgb444", round, {.bits = {4, 4, 4}}});
  all.push_back({"rgb888", round, {.bits = {8, 8, 8}}});
  all.push_back({"truncated", round, {.widening = Widening::shifted}});
  all.push_back({"dithered", round, {.dithered = true}});
  all.push_back({"point-sampled", round, {.point_sampled = true}});
  all.push_back({.name = "oblong", .families = round, .aspect = 0.625F});
  all.push_back({.name = "off-centre", .families = round, .off_centre = 0.22F});
  const std::vector mixed{family("glow"), family("star"), fire};
  all.push_back({"rgba8888", mixed, {.bits = {8, 8, 8}, .alpha_bits = 8}});
  all.push_back({"rgba4444", mixed, {.bits = {4, 4, 4}, .alpha_bits = 4}});
  all.push_back({.name = "dxt1", .families = mixed, .dxt1 = true});
  return all;
}

/// Enlarges along the rows, and swaps rows with columns.
Image lanczos_across(const Image& picture, int scale) {
  const auto sinc = [](double t) {
    return t == 0 ? 1 : std::sin(std::numbers::pi * t) / (std::numbers::pi * t);
  };
  Image turned({picture.height(), picture.width() * scale});
  for (int x = 0; x < turned.height(); ++x) {
    const double position = (x + 0.5) / scale - 0.5;
    const int first = std::max(0, static_cast<int>(std::floor(position)) - 2);
    const int last = std::min(picture.width() - 1, static_cast<int>(std::floor(position)) + 3);
    const auto weight = [&](int i) { return sinc(position - i) * sinc((position - i) / 3); };
    double total = 0;
    for (int i = first; i <= last; ++i) total += weight(i);
    for (int i = first; i <= last; ++i) {
      const auto share = static_cast<float>(weight(i) / total);
      for (int y = 0; y < picture.height(); ++y) turned(y, x) += picture(i, y) * share;
    }
  }
  return turned;
}

}  // namespace

Image level_of(const Texture& texture, int level) {
  Image picture(level_size(texture.info.size, level));
  const std::byte* byte = texture.levels[level].data();
  for (Rgba& texel : picture.values()) {
    for (float& value : texel.channels) value = std::to_integer<int>(*byte++) / 255.0F;
  }
  return picture;
}

Image baked(const Picture& picture, Method method, Enlarge enlarge) {
  return level_of(
      draw_texture(analyse(prepare(picture), {.method = method, .enlarge = enlarge}).model));
}

Image multiplied(Image straight) {
  for (Rgba& texel : straight.values()) {
    for (int c = 0; c < 3; ++c) texel[c] *= texel[alpha_channel];
  }
  return straight;
}

Image lanczos(const Image& picture, int scale) {
  Image large = lanczos_across(lanczos_across(picture, scale), scale);
  for (Rgba& texel : large.values()) {
    for (float& value : texel.channels)
      value = std::round(std::clamp(value, 0.0F, 1.0F) * 255) / 255;
  }
  return large;
}

double psnr(const Image& picture, const Image& original) {
  double squares = 0;
  for (std::size_t i = 0; i < original.size().area(); ++i) {
    const Rgba error = picture.values()[i] - original.values()[i];
    squares += error[0] * error[0] + error[1] * error[1] + error[2] * error[2];
  }
  return -10 * std::log10(squares / (3.0 * static_cast<double>(original.size().area())));
}

std::vector<std::string> score_names() {
  std::vector<std::string> names;
  for (const Row& row : rows()) names.push_back(row.name);
  return names;
}

Score score(const std::string& name) {
  const std::vector<Row> all = rows();
  const auto row =
      std::find_if(all.begin(), all.end(), [&](const Row& other) { return other.name == name; });
  if (row == all.end()) throw Error("no row is called " + name);

  constexpr std::array sides{32, 48, 64, 32, 48, 64};
  Score total{.name = name, .least_gain = 1e9};
  for (unsigned i = 0; i < sides.size(); ++i) {
    Random random(100 + i);
    const Size size{sides[i], static_cast<int>(sides[i] * row->aspect)};
    const float x = size.width * (0.5F + row->off_centre) + random.between(-0.7F, 0.7F);
    const float y = size.height * (0.5F - row->off_centre) + random.between(-0.7F, 0.7F);
    const Original original =
        row->families[i / 2 % row->families.size()].make(i, x, y, size.width / 2.0F - 2);
    const Picture source =
        row->dxt1 ? through_dxt1(render(original, size)) : record(original, size, row->recording);
    const Image truth = render(original, size, default_scale);

    const double fit = psnr(multiplied(baked(source)), truth);
    const double resized = psnr(lanczos(multiplied(source.image), default_scale), truth);
    total.fit += fit / sides.size();
    total.plain +=
        psnr(multiplied(baked(source, Method::fit, Enlarge::plain)), truth) / sides.size();
    total.rings += psnr(multiplied(baked(source, Method::rings)), truth) / sides.size();
    total.lanczos += resized / sides.size();
    total.least_gain = std::min(total.least_gain, fit - resized);
  }
  return total;
}

}  // namespace sunbake::test
