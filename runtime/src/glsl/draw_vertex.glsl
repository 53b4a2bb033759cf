// Places the vertices of every draw.

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 colour;

uniform mat4 to_clip;
uniform mat4 to_planet;  // from camera space to the planet's axes, in radii

out vec2 fragment_uv;
COLOUR_INTERPOLATION out vec4 fragment_colour;
out vec3 planet_point;

void main() {
  gl_Position = to_clip * vec4(position, 1.0);
  fragment_uv = uv;
  fragment_colour = colour;
  planet_point = (to_planet * vec4(position, 1.0)).xyz;
}
