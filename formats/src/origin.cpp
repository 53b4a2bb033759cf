#include "sunbake/origin.hpp"

#include "containers/dds_header.hpp"
#include "containers/ktx2.hpp"
#include "containers/png.hpp"
#include "containers/trailer.hpp"
#include "io/with_input.hpp"

namespace sunbake {
namespace {

using namespace formats;
using namespace std::string_view_literals;

/// An EXR's attributes start it, and the last directory of a TIFF ends it.
constexpr std::uint64_t searched_bytes = 4096;

bool has_old_description(std::string_view text) {
  // A NUL ends it in a TIFF, and its length goes before it in an EXR.
  constexpr std::array marks{"sunbake.colourSpace=srgb\0"sv, "sunbake.colourSpace=stored\0"sv,
                             "\x18\0\0\0sunbake.colourSpace=srgb"sv,
                             "\x1A\0\0\0sunbake.colourSpace=stored"sv};
  return std::ranges::any_of(marks, [&](auto mark) { return text.find(mark) != text.npos; });
}

bool has_old_marks(const Input& input, std::string_view start) {
  if (start.starts_with(dds_signature)) {
    if (start.size() < dds::header_end) return false;
    const dds::Note note = input.read_value<dds::Header>(dds_signature.size()).note;
    return note.mark == dds::note_mark && note.version == 0;
  }
  if (start.starts_with(png_signature)) {
    constexpr std::size_t after_srgb_chunk = 50;
    return start.find("tEXtsunbake.colourSpace") == after_srgb_chunk;
  }
  const bool is_tiff_or_exr = start.starts_with("II*") || start.starts_with("v/1\1");
  return is_tiff_or_exr &&
         (has_old_description(start) ||
          has_old_description(text_of(input.read(input.size() - start.size(), start.size()))));
}

}  // namespace

Origin read_origin(const std::filesystem::path& file) {
  return with_input(file, max_texture_file_size, [](const Input& input) {
    const Bytes start = input.read(0, std::min(input.size(), searched_bytes));
    if (text_of(start).starts_with(ktx2_signature)) return read_ktx2_origin(input);
    Origin origin{read_trailer(input)};
    origin.has_old_marks = origin.record.empty() && has_old_marks(input, text_of(start));
    return origin;
  });
}

}  // namespace sunbake
