// A linked pair of shaders.
#pragma once

#include <string>
#include <string_view>

#include "gl/object.hpp"

namespace sunbake::runtime::gl {

class Program {
 public:
  /// The sources lack a #version line. The Error starts with `name`, and holds the compiler's text.
  Program(std::string_view vertex, std::string_view fragment, const std::string& name);

  void use() const { glUseProgram(program_.name()); }
  GLint uniform(const char* name) const { return glGetUniformLocation(program_.name(), name); }

 private:
  Object<ProgramKind> program_;
};

}  // namespace sunbake::runtime::gl
