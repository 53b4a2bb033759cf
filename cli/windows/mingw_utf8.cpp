// MinGW's standard library turns a path into UTF-8, but reads one from a string with mbrtowc(),
// which takes each byte for a letter and has no locale for UTF-8. The linker sends it here instead.
#include <algorithm>
#include <bit>
#include <cwchar>
#include <utility>

#include "formats/platform/windows/calls.hpp"

/// Gives one UTF-16 unit a call. The second of a pair waits in `state`, and takes the last byte.
extern "C" std::size_t __wrap_mbrtowc(wchar_t* unit, const char* bytes, std::size_t count,
                                      std::mbstate_t* state) {
  wchar_t unwanted = 0;
  if (unit == nullptr) unit = &unwanted;
  if (*state != 0) {
    *unit = static_cast<wchar_t>(std::exchange(*state, 0));
    return 1;
  }
  const auto length =
      std::clamp<std::size_t>(std::countl_one(static_cast<unsigned char>(bytes[0])), 1, count);
  const std::wstring units = sunbake::platform::wide({bytes, length});
  *unit = units[0];
  if (*unit == L'\0') return 0;
  if (!IS_HIGH_SURROGATE(*unit)) return units.size() == 1 ? length : 1;
  *state = units[1];
  return length - 1;
}
