// A row of blocks, which is encoded by itself so that the bytes do not depend on how strips were
// cut.
//
// A format offers each patch its layouts, and the likest is kept. The likest blocks need not add up
// to the row's light. Nudges put that right in most rows, and a search in the rest; both insist
// more and more, so that the cheapest changes are made first.
#pragma once

#include <vector>

#include "io/bytes.hpp"
#include "pixels/blocks/stretches.hpp"
#include "pixels/blocks/trial.hpp"

namespace sunbake::formats {

/// A costly pass over the few blocks that are most to blame for a row's light.
struct Search {
  float penalty_weight;   ///< See Goal.
  bool refits = false;    ///< Whether it also starts from the format's other fits,
  int halved_shapes = 0;  ///< how many of those are halved,
  bool perturbs = false;  ///< and whether it then starts from each change of one step.
};

/// In a level with more rows of blocks, what the nudges leave in each mostly evens out.
constexpr bool has_few_rows(Size level) {
  return level.height <= 16;
}

/// Appends fitted blocks for the cell's patch, for a search to start from.
using VariedFits = void (*)(const Trial& cell, const LightRule& rule, int halved_shapes,
                            std::vector<Trial>& starts);

class BlockRow {
 public:
  BlockRow(const TextureInfo& info, bool keeps_grey, VariedFits varied_fits)
      : rule_(info), keeps_grey_(keeps_grey), varied_fits_(varied_fits) {}

  /// Starts again with this stretch of the strip. No cell has a block yet.
  void load(const Strip& strip, const Stretch& stretch);

  /// Fits every cell in a shape that suits any patch, and is not dithered.
  void fit_all(const Shape& shape);

  /// `shape_for` gives each cell an optional Shape, all in one dithered layout. A fit in that shape
  /// replaces the cell's block if it is better.
  template <typename ShapeFor>
  void offer(ShapeFor shape_for) {
    offers_.clear();
    for (const Trial& cell : cells_) {
      if (const std::optional<Shape> shape = shape_for(cell))
        offers_.push_back({cell.cell, *shape});
    }
    fit_offers();
  }

  const Light& light() const { return light_; }      ///< Wanted.
  const Light& surplus() const { return surplus_; }  ///< Decoded, less wanted.
  int texel_count() const { return texel_count_; }

  /// The light of one code in each channel, at the row's mean.
  Rgba steps() const { return rule_.steps_near(light_.plain * (1.0F / texel_count_)); }

  /// In each light, a share of what is wanted, or `least` if that is more.
  Light share_or(float share, const Rgba& least) const {
    return {max(light_.plain * share, least), max(light_.blended * share, least)};
  }

  bool within(const Slack& slack) const { return slack.excess(surplus_) == Light(); }

  /// Tries to bring the light within the slack by small, quick changes all along the row.
  void nudge(const Slack& slack);

  /// The same by costly passes, for as long as it is outside.
  void search(const Slack& slack, std::span<const Search> passes);

  /// `blanks` holds the bits of each blank block, by its full channels. Returns the end.
  template <typename Bits, typename Pack>
  std::byte* write(std::byte* out, const std::array<Bits, 16>& blanks, Pack pack) const {
    auto cell = cells_.begin();
    for (const std::optional<ChannelSet>& blank : columns_) {
      store<Bits>(out, blank ? blanks[*blank] : pack(cell++->block));
      out += sizeof(Bits);
    }
    return out;
  }

 private:
  struct Offer {
    std::size_t cell;
    Shape shape;
  };

  void fit_offers();
  bool settled() const { return within(slack_); }
  Goal goal_for(float penalty_weight, bool thorough) const;
  std::vector<const Trial*> scattered_cells() const;
  void take_group(std::vector<const Trial*>& waiting, ChannelSet channels);
  void search_once(const Search& pass);
  bool descend_from_trials(const Goal& goal);
  std::vector<std::size_t> cells_to_blame() const;
  float gain_of(const Trial& trial, const Goal& goal) const;
  void adopt(const Trial& trial);

  LightRule rule_;
  bool keeps_grey_;
  VariedFits varied_fits_;
  std::vector<std::optional<ChannelSet>> columns_;  ///< As blank_at() gives them.
  std::vector<Patch> patches_;                      ///< Of the other columns,
  std::vector<Trial> cells_;                        ///< and the best for each so far.
  std::vector<Offer> offers_;
  std::vector<Trial> trials_;
  int texel_count_ = 0;
  Light light_;
  Light surplus_;
  Slack slack_;
};

/// A format's blank blocks, for BlockRow::write().
template <typename Pack>
auto packed_blanks(const BlockLayout& layout, Pack pack) {
  std::array<decltype(pack(Block())), 16> blanks{};
  for (ChannelSet full = 0; full <= all_channels; ++full) {
    blanks[full] = pack(blank_block(layout, full));
  }
  return blanks;
}

}  // namespace sunbake::formats
