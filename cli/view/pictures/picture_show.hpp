// Draws a gallery's flare twice: from its sources and from its bakes. Windows and screenshots both
// use it.
#pragma once

#include "cli/view/pictures/gallery.hpp"
#include "cli/view/pictures/sun_view.hpp"
#include "cli/view/show.hpp"

namespace sunbake::view {

class PictureShow : public Show {
 public:
  /// `gallery` must outlive it.
  PictureShow(const Options& options, Gallery& gallery);

  void advance(const Input& input, double seconds) override;
  void obey(Command command) override;
  std::vector<runtime::Reload> reload_changed() override { return gallery_.reload_changed(); }
  void draw(Size screen) override;

  std::string name() const override { return gallery_.name(); }
  std::string status() const override;
  std::optional<double> divider() const override;
  std::span<const KeyHelp> keys() const override { return picture_keys; }

 private:
  enum class Layout { side_by_side, split, source, bake };

  /// Draws a whole view into `viewport`, and shows its columns from `left` on.
  void draw_side(SunView& side, const Rect& viewport, int left);

  Gallery& gallery_;
  SunView sources_;
  SunView bakes_;
  Layout layout_ = Layout::side_by_side;
  double divider_ = 0.5;
  runtime::Vec2 sun_;  ///< As shares of a view's width and height.
  double zoom_ = 1;
  Size view_{1, 1};  ///< As last drawn.
};

}  // namespace sunbake::view
