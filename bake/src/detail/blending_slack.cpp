#include "detail/blending_slack.hpp"

#include "numeric/colour.hpp"
#include "numeric/filters.hpp"

namespace sunbake::baking {
namespace {

constexpr int cells_per_texel = 4;

/// Of a confirmed edge's jump.
constexpr float blending_error = 0.1F;

/// An outline is a fall of this many reaches within `near` cells to either side, which is most of
/// all the change within `far`.
constexpr float least_fall = 16;
constexpr float least_sharpness = 0.7F;
constexpr int near_cells = 3;
constexpr int far_cells = 10;

/// The root mean square by which texels may stray, as a share of the fall, before the outline
/// counts as ragged. A sharp one is allowed more: its texels depend more on how they were blended.
constexpr float soft_straying = 0.03F;
constexpr float sharp_straying = 0.11F;
constexpr float deviations_forgiven = 3.5F;

/// Blending errs anew at each texel, but a ragged outline strays one way for several. Between these
/// coherences, the straying goes from being all forgiven to not at all.
constexpr float blending_coherence = 0.25F;
constexpr float ragged_coherence = 0.4F;

int cell_of(float radius) {
  return static_cast<int>(std::max(radius, 0.0F) * cells_per_texel);
}

/// A steep fall in the profile, whether or not it is one of its edges.
struct Outline {
  int cell = 0;
  Rgba fall;
  float sharpness = 0;
};

std::vector<Outline> find_outlines(const Profile& profile, const Rgba& half_step) {
  const int count = cell_of(profile.back().radius) + far_cells + 2;
  std::vector<Rgba> colours(count);
  std::vector<float> travelled(count);  // the sum of all changes so far
  for (int i = 0; i < count; ++i) {
    colours[i] = colour_at(profile, (i + 0.5F) / cells_per_texel);
    if (i > 0) travelled[i] = travelled[i - 1] + magnitude(colours[i] - colours[i - 1]);
  }
  const auto steepness = [&](int i) {
    return magnitude(colours[i - 1] - colours[i + 1]) + magnitude(colours[i - 2] - colours[i + 2]);
  };
  std::vector<Outline> outlines;
  for (int i = far_cells; i + far_cells < count; ++i) {
    const Rgba fall = abs(colours[i - near_cells] - colours[i + near_cells]);
    if (largest(divide(fall, half_step)) < least_fall) continue;
    if (steepness(i) <= steepness(i - 1) || steepness(i) < steepness(i + 1)) continue;
    const float sharpness = magnitude(fall) / (travelled[i + far_cells] - travelled[i - far_cells]);
    if (sharpness > least_sharpness) outlines.push_back({i, fall, sharpness});
  }
  return outlines;
}

}  // namespace

/// How the texels in each cell of radius differ from the rings.
class BlendingSlack::Straying {
 public:
  explicit Straying(int cells = 0) : cells_(cells) {}

  void add(int cell, const Rgba& difference, const Rgba& blurred) {
    if (cell < std::ssize(cells_))
      cells_[cell] +=
          {dot(difference, difference), dot(difference, blurred), difference, blurred, 1};
  }

  Straying& operator+=(const Straying& other) {
    for (std::size_t i = 0; i < cells_.size(); ++i) cells_[i] += other.cells_[i];
    return *this;
  }

  float root_mean_square(int cell) const {
    Sums total;
    for (const Sums& sums : around(cell)) total += sums;
    return std::sqrt(total.squares / std::max(total.count, 1.0F));
  }

  /// From 1 if the straying around `cell` is like blending's, to 0 if it is like raggedness.
  float excuse(int cell) const {
    float squares = 1e-30F;
    float together = 0;  // but for what the whole ring shares, which is as round as the rings are
    for (const Sums& sums : around(cell)) {
      squares += sums.squares;
      together += sums.products - dot(sums.difference, sums.blurred) / std::max(sums.count, 1.0F);
    }
    return smoothstep((ragged_coherence - together / squares) /
                      (ragged_coherence - blending_coherence));
  }

 private:
  struct Sums {
    float squares = 0;
    float products = 0;  ///< With the blurred difference: a quarter of the squares for white noise.
    Rgba difference;
    Rgba blurred;
    float count = 0;

    Sums& operator+=(const Sums& other) {
      squares += other.squares;
      products += other.products;
      difference += other.difference;
      blurred += other.blurred;
      count += other.count;
      return *this;
    }
  };

  std::span<const Sums> around(int cell) const {
    return std::span(cells_).subspan(std::max(cell - near_cells, 0), 2 * near_cells + 1);
  }

  std::vector<Sums> cells_;
};

BlendingSlack::BlendingSlack(const Analysis& analysis, const Image& source, const Image& expected,
                             const Rgba& half_step)
    : metric_(analysis.model.shape) {
  const Profile& profile = analysis.model.profile;
  if (profile.empty()) return;
  const std::vector<Outline> outlines = find_outlines(profile, half_step);
  if (outlines.empty() && analysis.edges.empty()) return;
  const Straying straying = measure(source, expected, cell_of(profile.back().radius) + far_cells);
  if (!analysis.point_sampled) allow_at_edges(analysis, straying);
  for (const Outline& outline : outlines) {
    const float share = straying.root_mean_square(outline.cell) / magnitude(outline.fall);
    const float sharp = smoothstep((outline.sharpness - least_sharpness) / (1 - least_sharpness));
    const float most = soft_straying + (sharp_straying - soft_straying) * sharp;
    const float excuse = straying.excuse(outline.cell) * smoothstep(3 - 2 * share / most);
    const float radius = (outline.cell + 0.5F) / cells_per_texel;
    allow(radius - 1.25F, radius + 1.25F, outline.fall * (share * deviations_forgiven * excuse));
  }
}

BlendingSlack::Straying BlendingSlack::measure(const Image& source, const Image& expected,
                                               int cells) const {
  const Image difference =
      tabulate(source.size(), [&](int x, int y) { return source(x, y) - expected(x, y); });
  const Image blurred = blur(difference, 1);
  return sum_over_rows(source.size(), Straying(cells), [&](Straying& total, int y) {
    for (int x = 0; x < source.width(); ++x)
      total.add(cell_at(x, y), difference(x, y), blurred(x, y));
  });
}

Rgba BlendingSlack::forgive(const Rgba& difference, int x, int y) const {
  if (slack_.empty()) return difference;
  const int cell = cell_at(x, y);
  return cell < std::ssize(slack_) ? beyond(difference, slack_[cell]) : difference;
}

int BlendingSlack::cell_at(int x, int y) const {
  return cell_of(metric_.at(x + 0.5F, y + 0.5F).radius);
}

void BlendingSlack::allow(float from, float to, const Rgba& slack) {
  slack_.resize(std::max<std::size_t>(slack_.size(), cell_of(to) + 1));
  for (int i = cell_of(from); i <= cell_of(to); ++i) slack_[i] = max(slack_[i], slack);
}

void BlendingSlack::allow_at_edges(const Analysis& analysis, const Straying& straying) {
  const Profile& profile = analysis.model.profile;
  for (const Edge& edge : analysis.edges) {
    const float clear = edge.width / 2 + 0.01F;
    const Rgba jump =
        colour_at(profile, edge.radius - clear) - colour_at(profile, edge.radius + clear);
    allow(edge.radius - 0.7F, edge.radius + 0.7F,
          abs(jump) * (blending_error * straying.excuse(cell_of(edge.radius))));
  }
}

}  // namespace sunbake::baking
