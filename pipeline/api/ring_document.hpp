// A ring file as a person writes it: docs/reference/ring-files.md. Colours are typed, as in
// ring_terms.hpp, and distances are in texels.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "pipeline/api/ring_terms.hpp"
#include "sunbake/files.hpp"

namespace sunbake::pipeline {

inline constexpr int max_ring_file_stops = 16384;
inline constexpr int max_layers = 32;
inline constexpr int max_rays = 256;
inline constexpr float max_ray_width = 64;
inline constexpr float max_zoom = 20;  ///< The least is its inverse.

struct TypedStop {
  float radius = 0;
  Rgba colour;
  std::optional<Rgba> outside;  ///< Makes it a hard edge, with `colour` inside.

  bool operator==(const TypedStop&) const = default;
};

struct Rings {
  Shape shape;
  std::vector<TypedStop> stops;

  bool operator==(const Rings&) const = default;
};

/// Of a whole drawing, or of one layer.
struct Adjustment {
  Rgba tint = Rgba::all(full_scale);  ///< Multiplies the colour, after `saturation`.
  float saturation = 1;
  float brightness = 1;
  float zoom = 1;
  float rotate = 0;  ///< Degrees clockwise.

  bool operator==(const Adjustment&) const = default;
};

struct RayPattern {
  int count = 8;
  float width = 1.5F;
  std::optional<float> length;  ///< Unset: to the layer's last stop.
  float jitter = 0;
  int seed = 0;

  bool operator==(const RayPattern&) const = default;
};

struct DrawingLayer {
  Rings rings;
  std::optional<RayPattern> rays;
  Adjustment adjustment;

  bool operator==(const DrawingLayer&) const = default;
};

struct DetailPicture {
  std::shared_ptr<const Image> values;  ///< From -1 to 1.
  float strength = full_scale;
  std::optional<Shape> shape;  ///< That it was made for. If set, it follows the rings' own.
  std::filesystem::path file;  ///< Empty until it has been written.
  std::optional<Rect> part;

  bool operator==(const DetailPicture&) const = default;
};

/// A whole picture, or one cell of a sheet.
struct Drawing {
  int x = 0;  ///< Of a cell, in its sheet.
  int y = 0;
  Size size;
  Border border = Border::drawn;
  bool thin_border = false;
  std::optional<Rgba> ground;
  Wrapping wrap;
  float ceiling = full_scale;

  Rings rings;
  std::optional<DetailPicture> detail;
  std::vector<DrawingLayer> layers;
  Adjustment adjustment;
  Rgba offset;
  float offset_fade = full_scale;

  Rect rect() const { return {x, y, size}; }
  bool operator==(const Drawing&) const = default;
};

/// The picture that a ring file is an edit of.
struct Original {
  std::filesystem::path picture;
  std::optional<Rect> part;      ///< The one cell that it replaces.
  std::filesystem::path subdir;  ///< Where the game looks for it, if it lies in no archive.

  bool operator==(const Original&) const = default;
};

/// Its paths open as they are.
struct RingDocument {
  AlphaMode alpha = AlphaMode::opaque;
  ColourSpace colour_space = ColourSpace::stored;
  Drawing whole;
  std::vector<Drawing> cells;
  std::optional<Original> original;

  bool operator==(const RingDocument&) const = default;
};

/// Reads the file and the detail pictures that it names. Throws Error("FILE:LINE: cause").
RingDocument read_ring_document(const std::filesystem::path& file);

/// RingDocument::original alone, with no picture read.
std::optional<Original> ring_file_original(const std::filesystem::path& file);

/// What the baker draws. With a `size`, a document without cells is scaled to fit that.
Model model_of(const RingDocument& document, std::optional<Size> size = {});

/// How a sheet is to be written.
enum class Saved { whole, cell_by_cell };

/// With few stops, and the rest of each drawing in its detail.
RingDocument document_of(const Model& model, Saved saved = Saved::whole);

/// One cell, as a document that replaces that cell of the original.
RingDocument cell_of(const RingDocument& sheet, std::size_t cell);

/// Where the ring file `file` gets the details that are in no file yet: NAME.detail.png.
std::filesystem::path detail_picture_path(const std::filesystem::path& file);

struct RingExport {
  std::string text;
  Bytes picture;  ///< For detail_picture_path(), unless it is empty.
};

/// What to write for the ring file `file`. Throws Error for a document past the format's limits.
RingExport export_rings(const RingDocument& document, const std::filesystem::path& file);

/// Replaces neither the ring file nor its picture until both are on the disk.
void write_rings(const RingExport& exported, const std::filesystem::path& file);

}  // namespace sunbake::pipeline
