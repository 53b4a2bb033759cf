#include "detail/learned/network.hpp"

#include <bit>
#include <numeric>
#include <utility>

namespace sunbake::baking {
namespace {

static_assert(feature_count == state_width, "the first layer reads the features as its neurons");

/// The distance between the taps of each 3 x 3 layer.
constexpr std::array dilations{1, 1, 2, 1, 3, 1, 2, 4, 1, 2, 1, 1};
constexpr int window_padding = std::ranges::max(dilations);

/// A larger source leaves after the first few layers, by a head of their own. Its texels are
/// smaller on screen, so the gain would show less and cost more.
constexpr std::size_t largest_deep_area = std::size_t{64} * 64;
constexpr std::size_t shallow_layers = 4;

constexpr int answer_size = sizeof(Answer) / sizeof(float);
constexpr int answer_count = square(network_upsampling) * answer_size;
constexpr std::array own_texel{0};

constexpr std::size_t stem_size = std::size_t{feature_count + 1} * state_width;
constexpr std::size_t layer_size = std::size_t{9 * state_width + 1} * state_width;
constexpr std::size_t head_size = std::size_t{2 * state_width + 1} * answer_count;
constexpr std::size_t trunk_size = stem_size + layer_size * dilations.size();

/// Weights and then biases, of the stem, each layer, the shallow head and the deep one.
alignas(64) constexpr std::int16_t parameters[] = {
// NOLINT(*-c-arrays): the file gives the size
#include "detail/learned/weights.inc"
};
static_assert(std::size(parameters) == trunk_size + 2 * head_size);

/// The weights and biases that `values` start with, for this many taps and outputs.
Convolution convolution_in(std::span<const std::int16_t> values, std::size_t taps, int outputs) {
  const std::size_t weights = taps * state_width * outputs;
  return {{}, values.first(weights), values.subspan(weights, outputs)};
}

bool is_deep(Size picture) {
  return picture.area() <= largest_deep_area;
}

std::span<const int> layers_for(Size picture) {
  return std::span(dilations).first(is_deep(picture) ? dilations.size() : shallow_layers);
}

/// A head for fewer parts, each the mean of those that it covers. The kernel needs four parts at
/// the least, so a lone one is given four times.
using CoarseHead = std::array<std::int16_t, head_size / 4>;

CoarseHead coarsened(std::size_t start, int upsampling) {
  const int covered = network_upsampling / upsampling;
  const auto mean = [&](std::size_t first, int part, int stride) {
    const int corner = upsampling == 1 ? 0 : (part / 2 * network_upsampling + part % 2) * covered;
    int total = square(covered) / 2;
    for (int i = 0; i < square(covered); ++i)
      total +=
          parameters[first + (corner + i / covered * network_upsampling + i % covered) * stride];
    return static_cast<std::int16_t>(total >> std::countr_zero<unsigned>(square(covered)));
  };
  CoarseHead head{};
  std::int16_t* value = head.data();
  for (int pair = 0; pair <= state_width; ++pair) {  // the last is the biases, which have no pairs
    const int stride = (pair < state_width ? 2 : 1) * answer_size;
    for (int i = 0; i < 4 * stride; ++i)
      *value++ = mean(start + pair * 2 * answer_count + i % stride, i / stride, stride);
  }
  return head;
}

Convolution head_for(Size picture, int upsampling) {
  const auto start = [](bool deep) { return trunk_size + (deep ? head_size : 0); };
  if (upsampling == network_upsampling)
    return convolution_in(std::span(parameters).subspan(start(is_deep(picture))), 2, answer_count);
  static const std::array heads{coarsened(start(false), 1), coarsened(start(false), 2),
                                coarsened(start(true), 1), coarsened(start(true), 2)};
  return convolution_in(heads[(is_deep(picture) ? 2 : 0) + upsampling - 1], 2, answer_count / 4);
}

/// `region` and `margin` texels all round it, as far as those lie within `size`.
Region widened(const Region& region, int margin, Size size) {
  const int rows = static_cast<int>(region.runs.size());
  Region wider{std::max(region.top - margin, 0)};
  for (int y = wider.top; y < std::min(region.top + rows + margin, size.height); ++y) {
    const int row = y - region.top;
    Run& run = wider.runs.emplace_back();
    for (int i = std::max(row - margin, 0); i < std::min(row + margin + 1, rows); ++i)
      run = run.joined(region.runs[i]);
    if (!run.empty())
      run = {std::max(run.left - margin, 0), std::min(run.right + margin, size.width)};
  }
  return wider;
}

Rect bounds_of(const Region& region) {
  Run all;
  for (const Run& run : region.runs) all = all.joined(run);
  return {all.left, region.top, {all.right - all.left, static_cast<int>(region.runs.size())}};
}

/// Calls `visit(y, left, count)` for each run that holds any texels.
template <typename Visit>
void for_each_run(const Region& region, Visit visit) {
  int y = region.top;
  for (const Run& run : region.runs) {
    if (!run.empty()) visit(y, run.left, run.right - run.left);
    ++y;
  }
}

void load_features(const FeatureMaps& maps, const Region& region, Window& window) {
  constexpr float unit = 1 << state_places;
  constexpr float bound = 64;  // keeps all positive, so that the conversion rounds one way
  for_each_run(region, [&](int y, int left, int count) {
    for (int x = left; x < left + count; ++x) {
      const Features features = maps.features(x, y);
      std::int16_t* neuron = window.at(0, x, y)->data();
      for (const float feature : features) {
        const float raised = (std::clamp(feature, -bound, bound) + bound) * unit + 0.5F;
        *neuron++ =
            static_cast<std::int16_t>(static_cast<int>(raised) - static_cast<int>(bound * unit));
      }
    }
  });
}

}  // namespace

Window::Window(const Rect& area)
    : area_(area),
      stride_(area.size.width + 2 * window_padding + texels_at_once),
      neurons_(std::size_t{3} * stride_ * (area.size.height + 2 * window_padding)) {}

Neurons* Window::at(int plane, int x, int y) {
  return &neurons_[plane * plane_size() + (y - area_.y + window_padding) * stride_ + x - area_.x +
                   window_padding];
}

std::array<int, 9> Window::taps(int dilation) const {
  std::array<int, 9> taps{};
  for (int i = 0; i < 9; ++i) taps[i] = ((i / 3 - 1) * stride_ + i % 3 - 1) * dilation;
  return taps;
}

int Network::support(Size picture) {
  const auto layers = layers_for(picture);
  return std::accumulate(layers.begin(), layers.end(), 0);
}

Network::Network(const FeatureMaps& features, const Region& region, int upsampling)
    : head_(head_for(features.picture_size(), upsampling)),
      upsampling_(upsampling),
      answers_per_texel_(static_cast<int>(head_.biases.size()) / answer_size),
      window_({}) {
  int margin = support(features.picture_size());
  const auto needed = [&] { return widened(region, margin, features.size()); };
  const Rect bounds = bounds_of(needed());
  if (bounds.size.width == 0) return;
  window_ = Window(bounds);
  answers_.resize(static_cast<std::size_t>(bounds.size.width) * answers_per_texel_);
  std::span<const std::int16_t> rest = parameters;
  int read = 0;
  const auto add_layer = [&](std::span<const int> taps) {
    Convolution layer = convolution_in(rest, taps.size(), state_width);
    layer.taps = taps;
    rest = rest.subspan(layer.weights.size() + layer.biases.size());
    for_each_run(needed(), [&](int y, int left, int count) {
      network_kernels().add_layer(layer, window_.at(read, left, y), count,
                                  window_.at(Window::state, left, y),
                                  window_.at(1 - read, left, y));
    });
    read = 1 - read;
  };

  load_features(features, needed(), window_);
  add_layer(own_texel);
  for (const int dilation : layers_for(features.picture_size())) {
    margin -= dilation;
    add_layer(window_.taps(dilation));
  }
  head_taps_ = {0, (read - Window::state) * window_.plane_size()};
}

void Network::answer(int y, Run run) {
  run_ = run;
  if (run.empty()) return;
  head_.taps = head_taps_;
  network_kernels().apply_head(head_, window_.at(Window::state, run.left, y), run.right - run.left,
                               reinterpret_cast<float*>(answers_.data()));
}

}  // namespace sunbake::baking
