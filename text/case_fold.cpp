#include "text/case_fold.hpp"

#include <utf8proc.h>

#include <cstdlib>
#include <locale>
#include <memory>
#include <new>

#include "text/escape.hpp"

namespace sunbake {

std::string lower_case(std::string text) {
  for (char& letter : text) letter = std::tolower(letter, std::locale::classic());
  return text;
}

std::string folded(std::string_view name) {
  const std::string valid = printable(name);
  utf8proc_uint8_t* result = nullptr;
  utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(valid.data()), std::ssize(valid), &result,
               static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owned(result, &std::free);
  if (!owned) throw std::bad_alloc();
  return reinterpret_cast<const char*>(owned.get());
}

}  // namespace sunbake
