// Texture filters. Both cubics fold neighbouring texels of one sign into a single bilinear tap
// (Sigg and Hadwiger, "Fast Third-Order Texture Filtering", 2005).

uniform sampler2D picture;    // with the mode's minifying filter
uniform sampler2D top_level;  // the same texture: bilinear, and level 0 alone

vec4 tap(float x, float y) {
  return textureLod(top_level, vec2(x, y), 0.0);
}

// The weights of the four texels round a point that is `t` past the second, along x and along y.
struct Weights {
  vec2 first, second, third, fourth;
};

vec4 b_spline(vec2 texel, vec2 t, vec2 size) {
  vec2 s = 1.0 - t;
  Weights w = Weights(s * s * s / 6.0, (4.0 + t * t * (3.0 * t - 6.0)) / 6.0,
                      (4.0 + s * s * (3.0 * s - 6.0)) / 6.0, t * t * t / 6.0);
  vec2 share = w.third + w.fourth;
  vec2 low = (texel - 1.0 + w.second / (1.0 - share)) / size;
  vec2 high = (texel + 1.0 + w.fourth / share) / size;
  return mix(mix(tap(low.x, low.y), tap(high.x, low.y), share.x),
             mix(tap(low.x, high.y), tap(high.x, high.y), share.x), share.y);
}

vec4 catmull_rom(vec2 texel, vec2 t, vec2 size) {
  vec2 s = 1.0 - t;
  Weights w = Weights(-0.5 * t * s * s, 1.0 + t * t * (1.5 * t - 2.5),
                      1.0 + s * s * (1.5 * s - 2.5), -0.5 * s * t * t);
  vec2 middle = w.second + w.third;
  vec2 low = (texel - 1.0) / size;
  vec2 mid = (texel + w.third / middle) / size;
  vec2 high = (texel + 2.0) / size;
  vec3 across = vec3(w.first.x, middle.x, w.fourth.x);
  vec4 above = mat3x4(tap(low.x, low.y), tap(mid.x, low.y), tap(high.x, low.y)) * across;
  vec4 level = mat3x4(tap(low.x, mid.y), tap(mid.x, mid.y), tap(high.x, mid.y)) * across;
  vec4 below = mat3x4(tap(low.x, high.y), tap(mid.x, high.y), tap(high.x, high.y)) * across;
  // The negative lobes must not take light out of the frame.
  return max(above * w.first.y + level * middle.y + below * w.fourth.y, 0.0);
}

vec4 filtered(vec2 uv) {
#ifdef CUBIC
  vec2 size = vec2(textureSize(picture, 0));
  vec2 along_x = dFdx(uv);
  vec2 along_y = dFdy(uv);
  if (max(length(along_x * size), length(along_y * size)) < 1.0) {
    vec2 point = uv * size - 0.5;
    return CUBIC(floor(point) + 0.5, fract(point), size);
  }
  return textureGrad(picture, uv, along_x, along_y);
#else
  return texture(picture, uv);
#endif
}
