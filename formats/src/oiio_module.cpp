#include "oiio_module.hpp"

#include <dlfcn.h>

namespace sunbake::formats {
namespace {

namespace fs = std::filesystem;

constexpr const char* module_name = SUNBAKE_MODULE_NAME;

/// Build trees and install trees have the same shape, so either can be moved. The bare name leaves
/// the search to the dynamic linker: that serves programs which link the installed library.
fs::path find_module() {
  std::error_code failure;
  const fs::path program = fs::read_symlink("/proc/self/exe", failure);
  if (failure) return module_name;
  for (const char* folder : {SUNBAKE_MODULE_FROM_PROGRAM, "."}) {
    fs::path candidate = program.parent_path() / folder / module_name;
    if (fs::exists(candidate, failure)) return candidate;
  }
  return module_name;
}

const OiioModule& load_module() {
  void* const library = ::dlopen(find_module().c_str(), RTLD_LAZY | RTLD_LOCAL);
  const void* const module = library ? ::dlsym(library, "sunbake_oiio_module_1") : nullptr;
  if (module == nullptr) {
    throw Error(std::string("this format needs the OpenImageIO module, which did not load (") +
                ::dlerror() + ")");
  }
  return *static_cast<const OiioModule*>(module);
}

}  // namespace

const OiioModule& oiio_module() {
  static const OiioModule& module = load_module();
  return module;
}

}  // namespace sunbake::formats
