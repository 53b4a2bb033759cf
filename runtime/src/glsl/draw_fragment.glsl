// Shades every draw. The renderer defines the features that each one needs.

in vec2 fragment_uv;
COLOUR_INTERPOLATION in vec4 fragment_colour;
in vec3 planet_point;

out vec4 result;

// What a surface function is given. Points and directions are in the planet's own axes, with its
// centre at the origin and its radius as the unit.
struct Surface {
  vec3 point;
  vec3 eye;
  vec3 light_direction;
  vec3 light_colour;
  vec4 parameters;
  float inner_edge;
  float outer_edge;
};

uniform Surface planet;
uniform float light_wrap;
uniform sampler2D frame_so_far;

vec3 surface(Surface s);

vec3 to_linear(vec3 encoded) {
  vec3 curve = pow((max(encoded, 0.0) + 0.055) / 1.055, vec3(2.4));
  return mix(curve, encoded / 12.92, lessThan(encoded, vec3(0.04045)));
}

vec3 to_encoded(vec3 linear) {
  vec3 curve = 1.055 * pow(max(linear, 0.0), vec3(1.0 / 2.4)) - 0.055;
  return mix(curve, linear * 12.92, lessThan(linear, vec3(0.0031308)));
}

// Gamma-encoded, and already multiplied by its own alpha: that product is the light that was baked.
vec3 texel_colour() {
#ifdef TEXTURED
  vec4 texel = filtered(fragment_uv);
#ifdef LINEAR_TEXELS
  texel.rgb = to_encoded(texel.rgb);
#endif
#ifdef STRAIGHT_ALPHA
  texel.rgb *= min(texel.a, 1.0);
#endif
  return texel.rgb;
#else
  return vec3(1.0);
#endif
}

void main() {
#ifdef OVER_FRAME
  vec3 colour = texelFetch(frame_so_far, ivec2(gl_FragCoord.xy), 0).rgb;
#else
  vec3 colour = texel_colour() * fragment_colour.rgb;
#endif

#ifdef SUNLIT
  float facing = dot(normalize(planet_point), planet.light_direction);
  colour *= min(planet.light_colour * max(0.0, (facing + light_wrap) / (1.0 + light_wrap)), 1.0);
#endif

#ifdef SURFACE_FUNCTION
  Surface here = planet;
  here.point = planet_point;
#if !defined(OVER_FRAME) && !defined(SUNLIT)
  here.light_colour = fragment_colour.rgb;  // a disc that is lit at its vertices
#endif
  colour = to_encoded(to_linear(colour) + max(surface(here), 0.0));
#endif

  result = vec4(colour, fragment_colour.a);
}
