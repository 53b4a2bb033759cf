#include "gl/program.hpp"

#include <array>

#include "sunbake/image.hpp"

namespace sunbake::runtime::gl {
namespace {

// Shaders and programs are asked in the same way, through different functions.
void require_success(GLuint object, GLenum step, PFNGLGETSHADERIVPROC get_value,
                     PFNGLGETSHADERINFOLOGPROC get_log, const std::string& name) {
  GLint succeeded = GL_FALSE;
  get_value(object, step, &succeeded);
  if (succeeded == GL_TRUE) return;

  std::array<char, 4096> log{};
  get_log(object, log.size(), nullptr, log.data());
  std::string message = name + " does not compile: " + log.data();
  message.erase(message.find_last_not_of(" \n") + 1);
  for (std::size_t at = 0; (at = message.find('\n', at)) != std::string::npos;) {
    message.replace(at, 1, "; ");
  }
  throw Error(message);
}

template <GLenum stage>
void attach(GLuint program, std::string_view source, const std::string& name) {
  const std::string text = "#version 330 core\n" + std::string(source);
  const char* start = text.c_str();
  const Object<ShaderKind<stage>> shader;
  glShaderSource(shader.name(), 1, &start, nullptr);
  glCompileShader(shader.name());
  require_success(shader.name(), GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog, name);
  glAttachShader(program, shader.name());
}

}  // namespace

Program::Program(std::string_view vertex, std::string_view fragment, const std::string& name) {
  attach<GL_VERTEX_SHADER>(program_.name(), vertex, name);
  attach<GL_FRAGMENT_SHADER>(program_.name(), fragment, name);
  glLinkProgram(program_.name());
  require_success(program_.name(), GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog, name);
}

}  // namespace sunbake::runtime::gl
