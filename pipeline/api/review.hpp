// Bakes to be looked at: what `sunbake report` shows. Each is checked in full, but only as many
// texels are kept as a page has room for.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pipeline/api/inspect.hpp"
#include "pipeline/api/mark.hpp"
#include "pipeline/api/swatch.hpp"

namespace sunbake::pipeline {

/// A place where a bake is most worth a close look.
struct Spot {
  std::string_view name;
  Rect area;  ///< In source texels.
};

inline constexpr int max_preview_side = 2048;

struct Preview {
  Size size;  ///< Of level 0.
  /// Down to 1 x 1, and empty for those over `max_preview_side`. Mips that a file lacks are made,
  /// as an engine would make them.
  std::vector<Swatch> levels;
  std::vector<Swatch> crops;  ///< Of level 0, one for each spot.
  double change = 0;          ///< From the source enlarged bilinearly, of 255.
};

/// All of it is upright.
struct Proof {
  Findings findings;  ///< Of a bake that was read back, the source alone.
  PixelFormat pixel = PixelFormat::rgba8;
  Image drawn_back;
  std::vector<Spot> spots;
  Preview preview;
  Rect worst_patch;  ///< As the check found it.
  Image own_texels;  ///< The light of a source that was resampled, as its file has it.
};

struct ReviewRequest {
  std::vector<std::filesystem::path> inputs;  ///< As BakeRequest's, and manifests.
  Settings settings;
  std::filesystem::path baked;          ///< Unless empty, the bakes to show, in place of new ones.
  std::filesystem::path page;           ///< That the caller will write.
  std::optional<std::uint64_t> budget;  ///< As BuildRequest's.
};

/// One texture under review.
struct Subject {
  std::filesystem::path source;
  std::filesystem::path name;      ///< Of its outputs, with no extension.
  std::filesystem::path manifest;  ///< That names it, or empty.
  Mark mark = Mark::none;          ///< That the manifest gives it.
  /// A [[texture]] that reaches its output and no other, if a manifest can spell one.
  std::optional<std::string> entry;
  std::string key;  ///< Of that entry: the same however the inputs are spelt, and no path.
};

class Review {
 public:
  /// Finds the subjects. Throws Error for a bad request, and if the page would lose a file.
  explicit Review(const ReviewRequest& request);
  ~Review();

  std::vector<Subject> subjects;
  Results gathering;  ///< The errors and warnings that belong to no one subject.
  /// One that bakes the inputs which are not manifests. Of bakes that are read, prove_each() adds
  /// an entry for each, with its own settings.
  std::string manifest;

  /// Bakes each subject in memory, or reads its bake, and calls `take` from any thread. Bad input
  /// is the outcome's error, and has no proof. Crops have at most about `crop_side` texels a side.
  void prove_each(
      int crop_side, const RunOptions& options,
      const std::function<void(std::size_t subject, Outcome, std::optional<Proof>)>& take);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sunbake::pipeline
