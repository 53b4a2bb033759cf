#include "numeric/codes.hpp"

namespace sunbake::baking {

CodeTable::CodeTable(ColourSpace space) {
  for (int code = 0; code < 256; ++code) {
    light_[code] = space == ColourSpace::srgb ? srgb_to_linear(code / 255.0F) : code / 255.0F;
  }
  int code = 0;
  for (int bin = 0; bin <= bins; ++bin) {
    if (code < 254 && light_[code + 1] * bins <= bin) ++code;
    code_below_[bin] = static_cast<std::uint8_t>(code);
  }
}

const CodeTable& CodeTable::of(ColourSpace space) {
  static const CodeTable stored(ColourSpace::stored);
  static const CodeTable srgb(ColourSpace::srgb);
  return space == ColourSpace::srgb ? srgb : stored;
}

}  // namespace sunbake::baking
