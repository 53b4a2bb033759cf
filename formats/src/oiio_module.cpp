#include "oiio_module.hpp"

#include "formats/platform/module.hpp"
#include "formats/platform/paths.hpp"

namespace sunbake::formats {
namespace {

namespace fs = std::filesystem;

constexpr const char* module_name = SUNBAKE_MODULE_NAME;

/// Build trees and install trees have the same shape, so either can be moved. The bare name leaves
/// the search to the dynamic linker: that serves programs which link the installed library.
fs::path find_module() {
  const std::optional<fs::path> home = platform::program_folder();
  if (!home) return module_name;
  for (const char* folder : {SUNBAKE_MODULE_FROM_PROGRAM, "."}) {
    fs::path candidate = *home / folder / module_name;
    if (platform::kind_of(candidate) == platform::Kind::file) return candidate;
  }
  return module_name;
}

const OiioModule& load_module() {
  try {
    return *static_cast<const OiioModule*>(
        platform::load_symbol(find_module(), "sunbake_oiio_module_3"));
  } catch (const Error& error) {
    throw Error(std::string("this format needs the OpenImageIO module, which did not load (") +
                error.what() + ")");
  }
}

}  // namespace

const OiioModule& oiio_module() {
  static const OiioModule& module = load_module();
  return module;
}

bool has_oiio_module() {
  try {
    oiio_module();
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace sunbake::formats
