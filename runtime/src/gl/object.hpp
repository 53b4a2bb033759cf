// Owners of OpenGL objects.
#pragma once

#include <epoxy/gl.h>

#include <utility>

namespace sunbake::runtime::gl {

/// `Kind` says how to `create` and `destroy` one.
template <typename Kind>
class Object {
 public:
  Object() : name_(Kind::create()) {}
  ~Object() {
    if (name_ != 0) Kind::destroy(name_);
  }
  Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
  Object& operator=(Object&& other) noexcept {
    std::swap(name_, other.name_);
    return *this;
  }

  GLuint name() const { return name_; }

 private:
  GLuint name_;
};

/// The kinds that have glGen and glDelete functions. libepoxy holds each in a variable.
template <auto& generate, auto& remove>
struct Generated {
  static GLuint create() {
    GLuint name = 0;
    generate(1, &name);
    return name;
  }
  static void destroy(GLuint name) { remove(1, &name); }
};

template <GLenum stage>
struct ShaderKind {
  static GLuint create() { return glCreateShader(stage); }
  static void destroy(GLuint name) { glDeleteShader(name); }
};

struct ProgramKind {
  static GLuint create() { return glCreateProgram(); }
  static void destroy(GLuint name) { glDeleteProgram(name); }
};

using Buffer = Object<Generated<glGenBuffers, glDeleteBuffers>>;
using Framebuffer = Object<Generated<glGenFramebuffers, glDeleteFramebuffers>>;
using Renderbuffer = Object<Generated<glGenRenderbuffers, glDeleteRenderbuffers>>;
using Sampler = Object<Generated<glGenSamplers, glDeleteSamplers>>;
using TextureObject = Object<Generated<glGenTextures, glDeleteTextures>>;
using VertexArray = Object<Generated<glGenVertexArrays, glDeleteVertexArrays>>;

inline GLint integer(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}

inline void set_enabled(GLenum capability, bool enabled) {
  enabled ? glEnable(capability) : glDisable(capability);
}

/// The texture units that the renderer uses.
enum Unit : GLuint { picture_unit, top_level_unit, frame_unit, unit_count };

inline void bind(Unit unit, GLuint texture, GLuint sampler) {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, texture);
  glBindSampler(unit, sampler);
}

}  // namespace sunbake::runtime::gl
