// Enlarging, halving and rearranging rows.
#if defined(SUNBAKE_ROWS_KERNELS_TOGGLE) == defined(HWY_TARGET_TOGGLE)
#ifdef SUNBAKE_ROWS_KERNELS_TOGGLE
#undef SUNBAKE_ROWS_KERNELS_TOGGLE
#else
#define SUNBAKE_ROWS_KERNELS_TOGGLE
#endif

#include <algorithm>

#include "draw/kernels.hpp"
#include "numeric/vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace sunbake::baking::HWY_NAMESPACE {

HWY_INLINE Floats blend(const std::array<Floats, 4>& taps, const std::array<Floats, 4>& weights,
                        Overshoot overshoot) {
  const Floats total = Add(Add(Mul(taps[0], weights[0]), Mul(taps[1], weights[1])),
                           Add(Mul(taps[2], weights[2]), Mul(taps[3], weights[3])));
  if (overshoot == Overshoot::allowed) return total;
  return Min(Max(total, Min(taps[1], taps[2])), Max(taps[1], taps[2]));
}

HWY_INLINE std::array<Floats, 4> load(const std::array<const float*, 4>& rows, int x) {
  return {load(rows[0] + x), load(rows[1] + x), load(rows[2] + x), load(rows[3] + x)};
}

inline void enlarge_row(const Planes& in, const std::int32_t* first, const Planes& weights,
                        Overshoot overshoot, Planes& out) {
  const std::array<const float*, 4> weight{weights[0], weights[1], weights[2], weights[3]};
  for (int c = 0; c < out.count(); ++c) {
    const float* from = in[c];
    float* to = out[c];
    for (int x = 0, width = out.width(); x < width; x += lanes()) {
      const auto pick =
          hn::IndicesFromVec(floats, Sub(hn::LoadU(ints, first + x), hn::Set(ints, first[x])));
      std::array<Floats, 4> taps = load({from, from + 1, from + 2, from + 3}, first[x]);
      for (Floats& tap : taps) tap = hn::TableLookupLanes(tap, pick);
      store(blend(taps, load(weight, x), overshoot), to + x);
    }
  }
}

template <Mode mode>
HWY_INLINE void blend_rows_by(const std::array<const Planes*, 4>& rows,
                              const std::array<float, 4>& weights, Overshoot overshoot,
                              Planes& row) {
  const std::array w{all(weights[0]), all(weights[1]), all(weights[2]), all(weights[3])};
  for (int c = 0; c < rows[0]->count(); ++c) {
    const std::array<const float*, 4> in{(*rows[0])[c], (*rows[1])[c], (*rows[2])[c],
                                         (*rows[3])[c]};
    float* to = row[c];
    for (int x = 0, width = row.width(); x < width; x += lanes()) {
      const Floats value = blend(load(in, x), w, overshoot);
      store(mode == Mode::add ? Add(load(to + x), value) : value, to + x);
    }
  }
}

inline void blend_rows(const std::array<const Planes*, 4>& rows,
                       const std::array<float, 4>& weights, Overshoot overshoot, Mode mode,
                       Planes& row) {
  mode == Mode::add ? blend_rows_by<Mode::add>(rows, weights, overshoot, row)
                    : blend_rows_by<Mode::replace>(rows, weights, overshoot, row);
}

inline void split_row(std::span<const Rgba> texels, int first_column, Planes& row) {
  const auto split = [&](const Rgba* from, int x) HWY_ATTR {
    std::array<Floats, 4> channels;
    hn::LoadInterleaved4(floats, from->channels.data(), channels[0], channels[1], channels[2],
                         channels[3]);
    for (int c = 0; c < 3; ++c) store(channels[c], row[c] + first_column + x);
    if (row.count() > 3) store(channels[alpha_channel], row[alpha_channel] + first_column + x);
  };
  int x = 0;
  for (; x + lanes() <= std::ssize(texels); x += lanes()) split(&texels[x], x);
  if (x == std::ssize(texels)) return;
  std::array<Rgba, max_lanes> rest;
  std::ranges::copy(texels.subspan(x), rest.begin());
  split(rest.data(), x);
}

inline void join_row(const Planes& row, std::span<Rgba> texels) {
  const auto join = [&](int x, Rgba* to) HWY_ATTR {
    hn::StoreInterleaved4(load(row[0] + x), load(row[1] + x), load(row[2] + x),
                          row.count() > 3 ? load(row[alpha_channel] + x) : all(1), floats,
                          to->channels.data());
  };
  int x = 0;
  for (; x + lanes() <= std::ssize(texels); x += lanes()) join(x, &texels[x]);
  if (x == std::ssize(texels)) return;
  std::array<Rgba, max_lanes> rest;
  join(x, rest.data());
  std::copy_n(rest.begin(), texels.size() - x, texels.begin() + x);
}

inline void accumulate_row(const Planes& row, Planes& total) {
  for (int c = 0; c < std::min(row.count(), total.count()); ++c) {
    const float* from = row[c];
    float* to = total[c];
    for (int x = 0, width = total.width(); x < width; x += lanes())
      store(Add(load(to + x), load(from + x)), to + x);
  }
}

HWY_INLINE Floats sums_of_pairs(const float* values) {
  Floats even;
  Floats odd;
  hn::LoadInterleaved2(floats, values, even, odd);
  return Add(even, odd);
}

inline void halve_rows(const Planes& upper, const Planes& lower, Planes& out) {
  for (int c = 0; c < out.count(); ++c) {
    const float* above = upper[c];
    const float* below = lower[c];
    float* to = out[c];
    for (int x = 0, width = out.width(); x < width; x += lanes()) {
      store(Mul(Add(sums_of_pairs(above + 2 * x), sums_of_pairs(below + 2 * x)), all(0.25F)),
            to + x);
    }
  }
}

}  // namespace sunbake::baking::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
