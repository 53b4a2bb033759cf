// A piece of work, with its controls and the two pictures that show it.
#pragma once

#include <functional>
#include <memory>

#include "cli/view/edit/work.hpp"
#include "cli/view/pictures/sun_view.hpp"

namespace sunbake::view {

/// The original, or the edit.
struct Exhibit {
  SunView* view;
  runtime::Flare flare;
  std::string caption;
};

/// Each needs a current context for as long as it lives.
class Bench {
 public:
  using Opener = std::function<std::unique_ptr<Bench>()>;

  virtual ~Bench() = default;
  virtual Work& work() = 0;

  /// Into the current ImGui window. Gives what is to be opened in its place, if anything.
  /// An Error leaves the work as it was.
  virtual Opener show_controls() = 0;

  /// Whether it is one picture, which can be shown alone.
  virtual bool is_picture() const = 0;
  /// In a view of this shape, as one picture or as a whole flare.
  virtual std::array<Exhibit, 2> exhibits(Size view, bool alone) = 0;

  /// The picture that it takes the place of, if any.
  virtual pipeline::Original* original() = 0;
  /// Once it is saved.
  virtual std::vector<std::filesystem::path> files_to_bake() = 0;
};

std::unique_ptr<Bench> ring_bench(RingWork work);
std::unique_ptr<Bench> flare_bench(const std::filesystem::path& file);

}  // namespace sunbake::view
