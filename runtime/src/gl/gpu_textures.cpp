#include "gl/gpu_textures.hpp"

#include <algorithm>

#include "sunbake/pixels.hpp"

namespace sunbake::runtime::gl {
namespace {

// Never as an sRGB format: the sky is added up in gamma-encoded values.
void upload_level(const Texture& texture, int level) {
  const Size size = level_size(texture.info.size, level);
  const Bytes& bytes = texture.levels[level];
  const auto upload = [&](GLint format, GLenum type, const void* texels) {
    glTexImage2D(GL_TEXTURE_2D, level, format, size.width, size.height, 0, GL_RGBA, type, texels);
  };
  if (texture.info.pixel == PixelFormat::rgba8) {
    upload(GL_RGBA8, GL_UNSIGNED_BYTE, bytes.data());
  } else if (texture.info.pixel == PixelFormat::rgba16) {
    upload(GL_RGBA16, GL_UNSIGNED_SHORT, bytes.data());
  } else if (texture.info.pixel == PixelFormat::rgba16f) {
    upload(GL_RGBA16F, GL_HALF_FLOAT, bytes.data());
  } else if (texture.info.pixel == PixelFormat::bc7 && has(42, "GL_ARB_texture_compression_bptc")) {
    glCompressedTexImage2D(GL_TEXTURE_2D, level, GL_COMPRESSED_RGBA_BPTC_UNORM, size.width,
                           size.height, 0, static_cast<GLsizei>(bytes.size()), bytes.data());
  } else {
    upload(GL_RGBA8, GL_UNSIGNED_BYTE, decode_level<Rgba8>(texture, level).values().data());
  }
}

TextureObject upload(const Texture& texture, const std::filesystem::path& file) {
  const int limit = integer(GL_MAX_TEXTURE_SIZE);
  if (std::max(texture.info.size.width, texture.info.size.height) > limit) {
    throw Error(file.string() + ": this GPU's limit is " + std::to_string(limit) +
                " texels a side; bake it with a smaller --scale");
  }
  TextureObject object;
  gl::bind(picture_unit, object.name(), 0);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, texture.info.levels - 1);
  for (int level = 0; level < texture.info.levels; ++level) upload_level(texture, level);
  return object;
}

}  // namespace

GpuTextures::GpuTextures(Textures& textures) : textures_(textures) {
  glSamplerParameteri(nearest_mip_.name(), GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
  glSamplerParameteri(trilinear_.name(), GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  glSamplerParameteri(anisotropic_.name(), GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  glSamplerParameteri(top_level_.name(), GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  if (has(46, "GL_EXT_texture_filter_anisotropic")) {
    glSamplerParameterf(anisotropic_.name(), GL_TEXTURE_MAX_ANISOTROPY, 16);
  }
}

// A sprite is never slanted, so anisotropy could only make it differ from driver to driver.
const Sampler& GpuTextures::sampler(Space space, Mode mode) const {
  if (mode == Mode::original) return nearest_mip_;
  return space == Space::camera ? anisotropic_ : trilinear_;
}

const TextureInfo& GpuTextures::bind(const Draw& draw, Mode mode) {
  const std::string_view name = draw.texture;
  const LoadedTexture& loaded = textures_.get(name);
  auto found = uploaded_.find(name);
  if (found == uploaded_.end() || found->second.revision != loaded.revision) {
    Uploaded fresh{upload(loaded.texture, textures_.file(name)), loaded.revision};
    found = uploaded_.insert_or_assign(std::string(name), std::move(fresh)).first;
  }
  const GLuint object = found->second.object.name();
  gl::bind(picture_unit, object, sampler(draw.space, mode).name());
  gl::bind(top_level_unit, object, top_level_.name());
  return loaded.texture.info;
}

}  // namespace sunbake::runtime::gl
