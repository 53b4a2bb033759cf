#include "fit/shape/shape_guess.hpp"

#include "model/ring_metric.hpp"
#include "numeric/colour.hpp"
#include "numeric/parallel.hpp"

namespace sunbake::baking {
namespace {

/// Larger pictures are shrunk first, which also quiets their rays and terraces.
constexpr int working_side = 64;
constexpr int most_sides_tried = 12;

constexpr float least_harmonic = 0.1F;  // of the gradients' energy

struct Gradient {
  Vector position;   ///< Source texels.
  Vector direction;  ///< Of unit length.
  float energy = 0;
};

Image shrink_to_working_size(const Image& picture, int factor) {
  Image small({picture.width() / factor, picture.height() / factor});
  for_each_row({picture.width() * factor, small.height()}, [&](int y) {
    for (int dy = 0; dy < factor; ++dy) {
      const Rgba* texel = picture.row(y * factor + dy).data();
      for (Rgba& total : small.row(y)) {
        for (int dx = 0; dx < factor; ++dx) total += *texel++;
      }
    }
  });
  return small;
}

/// Scharr's operator, in the channel mixture that changes most at each texel.
std::vector<Gradient> find_gradients(const Image& picture) {
  const int factor =
      std::clamp((std::max(picture.width(), picture.height()) + working_side - 1) / working_side, 1,
                 std::max(1, std::min(picture.width(), picture.height()) / 8));
  const Image small = shrink_to_working_size(picture, factor);
  const int stride = small.size().area() > 2048 ? 2 : 1;  // neighbours say much the same
  std::vector<Gradient> gradients;
  for (int y = 1; y + 1 < small.height(); ++y) {
    for (int x = 1 + y % stride; x + 1 < small.width(); x += stride) {
      const Rgba falling = (small(x + 1, y + 1) - small(x - 1, y - 1)) * 3;
      const Rgba rising = (small(x + 1, y - 1) - small(x - 1, y + 1)) * 3;
      const Rgba along_x = (small(x + 1, y) - small(x - 1, y)) * 10 + falling + rising;
      const Rgba along_y = (small(x, y + 1) - small(x, y - 1)) * 10 + falling - rising;
      const float xx = dot(along_x, along_x);
      const float yy = dot(along_y, along_y);
      if (xx + yy < 1e-12F) continue;
      const float norm = 1 / std::sqrt(xx + yy);
      gradients.push_back(
          {{(x + 0.5F) * factor, (y + 0.5F) * factor},
           {std::sqrt(xx) * norm, std::copysign(std::sqrt(yy), dot(along_x, along_y)) * norm},
           xx + yy});
    }
  }
  return gradients;
}

/// A symmetric 2 x 2 matrix, summed from outer products.
struct Tensor {
  double xx = 0;
  double xy = 0;
  double yy = 0;

  void add(Vector v, double weight) {
    xx += weight * v.x * v.x;
    xy += weight * v.x * v.y;
    yy += weight * v.y * v.y;
  }
};

/// Whatever an ellipse's profile, its gradients' tensor is its own quadratic form.
void guess_stretch(const std::vector<Gradient>& gradients, Shape& shape) {
  constexpr double largest_stretch = 16;  // stripes would give an endless one
  Tensor tensor;
  for (const Gradient& gradient : gradients) tensor.add(gradient.direction, gradient.energy);
  const double mean = (tensor.xx + tensor.yy) / 2;
  if (mean <= 0) return;
  const Vector skew{static_cast<float>((tensor.yy - tensor.xx) / (2 * mean)),
                    static_cast<float>(-tensor.xy / mean)};
  shape.angle = angle_of(skew) / 2;
  shape.stretch = static_cast<float>(std::min(
      largest_stretch, std::sqrt((1.0 + length(skew)) / std::max(1.0 - length(skew), 1e-6))));
}

/// The point nearest to all the lines that the gradients lie on (Parthasarathy, "Rapid, accurate
/// particle tracking by calculation of radial symmetry centers", 2012). It needs no whole ring.
/// Later rounds pass over lines that miss, such as those across rays.
void guess_centre(const std::vector<Gradient>& gradients, Size size, Shape& shape) {
  constexpr int rounds = 4;  // enough for a guess that the fit refines
  const Vector axis = direction(shape.angle);
  const float extra = square(shape.stretch) - 1;
  for (int round = 0; round < rounds; ++round) {
    Tensor normal;
    double pull_x = 0;
    double pull_y = 0;
    for (const Gradient& gradient : gradients) {
      // On an ellipse, the line to the centre leans from the gradient toward the long axis.
      const Vector g = gradient.direction;
      const float lean = extra * (g.x * axis.x + g.y * axis.y);
      const Vector across{-(g.y + lean * axis.y), g.x + lean * axis.x};
      const Vector offset{gradient.position.x - shape.centre_x,
                          gradient.position.y - shape.centre_y};
      const float miss = across.x * offset.x + across.y * offset.y;
      const float allowed = 0.02F * (square(offset.x) + square(offset.y)) + 1;
      const float weight =
          round == 0 ? gradient.energy : gradient.energy * allowed / square(allowed + square(miss));
      normal.add(across, weight);
      pull_x += weight * miss * across.x;
      pull_y += weight * miss * across.y;
    }
    const double determinant = normal.xx * normal.yy - square(normal.xy);
    if (determinant <= 1e-6 * square(normal.xx + normal.yy)) return;
    const auto keep_near = [](double position, int side) {
      return static_cast<float>(std::clamp(position, -1.0 * side, 2.0 * side));
    };
    shape.centre_x = keep_near(
        shape.centre_x + (normal.yy * pull_x - normal.xy * pull_y) / determinant, size.width);
    shape.centre_y = keep_near(
        shape.centre_y + (normal.xx * pull_y - normal.xy * pull_x) / determinant, size.height);
  }
}

/// The sides of a regular n-gon give the outward gradients a strong n-th circular harmonic.
std::optional<Shape> guess_polygon(const std::vector<Gradient>& gradients, Shape shape) {
  std::array<Vector, most_sides_tried + 1> harmonics{};
  float energy = 1e-20F;
  for (const Gradient& gradient : gradients) {
    const Vector offset{gradient.position.x - shape.centre_x, gradient.position.y - shape.centre_y};
    const float outward = gradient.direction.x * offset.x + gradient.direction.y * offset.y;
    energy += gradient.energy;
    if (std::abs(outward) < 0.45F * length(offset))
      continue;  // no side leans more than a triangle's
    const float sign = outward < 0 ? -1 : 1;
    const Vector turn{gradient.direction.x * sign, gradient.direction.y * sign};
    Vector power{gradient.energy, 0};
    for (Vector& harmonic : harmonics) {
      harmonic = {harmonic.x + power.x, harmonic.y + power.y};
      power = {power.x * turn.x - power.y * turn.y, power.x * turn.y + power.y * turn.x};
    }
  }
  float strongest = least_harmonic * energy;
  for (int sides = 3; sides <= most_sides_tried; ++sides) {
    if (length(harmonics[sides]) <= strongest) continue;
    strongest = 1.1F * length(harmonics[sides]);  // its multiples are nearly as strong
    shape.sides = sides;
  }
  if (shape.sides == 0) return std::nullopt;
  shape.angle = angle_of(harmonics[shape.sides]) / shape.sides;
  shape.rounding = std::clamp(0.9F - strongest / energy, 0.15F, 0.8F);
  return shape;
}

}  // namespace

ShapeGuesses guess_shapes(const Image& picture) {
  const std::vector<Gradient> gradients = find_gradients(picture);
  ShapeGuesses guesses{.circle = {picture.width() / 2.0F, picture.height() / 2.0F}};
  guess_centre(gradients, picture.size(), guesses.circle);
  guesses.ellipse = guesses.circle;
  guess_stretch(gradients, guesses.ellipse);
  if (guesses.ellipse.stretch > 1.1F) guess_centre(gradients, picture.size(), guesses.ellipse);
  guesses.polygon = guess_polygon(gradients, guesses.circle);
  return guesses;
}

}  // namespace sunbake::baking
