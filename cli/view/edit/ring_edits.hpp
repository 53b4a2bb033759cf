// The editor's changes to a ring file that are more than one number.
#pragma once

#include <span>
#include <string_view>

#include "pipeline/api/ring_document.hpp"

namespace sunbake::view {

using pipeline::Drawing;
using pipeline::RingDocument;
using pipeline::TypedStop;
using Stops = std::vector<TypedStop>;

/// In the colour that is there already. Gives its index, or that of a stop in its way.
std::size_t add_stop(Stops& stops, float radius);

/// No farther than its neighbours.
void move_stop(Stops& stops, std::size_t stop, float radius);

/// Takes `changed`'s colours. A flat ring that ends at a hard edge there stays flat.
void recolour_stop(Stops& stops, std::size_t stop, const TypedStop& changed);

/// A new hard edge drops to the next stop's colour.
void set_hard_edge(Stops& stops, std::size_t stop, bool is_hard);

/// The corners come to lie where the circle was, or the old corners, so that none leaves the frame.
void set_sides(pipeline::Rings& rings, int sides, float& zoom);

/// The layers that share the centre go with it.
void move_centre(Drawing& drawing, float x, float y);

/// Each adds a layer that can be seen at once, unless there are `max_layers`.
void add_halo(Drawing& drawing, AlphaMode alpha);
void add_rays(Drawing& drawing, AlphaMode alpha);

/// The zoom at which all that is lit just fits the frame. The document has no cells.
float fitting_zoom(RingDocument document);

struct Template {
  std::string_view name;
  RingDocument document;
};

/// Flares to start from.
std::span<const Template> templates();

}  // namespace sunbake::view
