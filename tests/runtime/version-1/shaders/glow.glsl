// Every field and helper that version 1 gives a surface function.
vec3 surface(Surface s) {
  float height = (length(s.point) - s.inner_edge) / (s.outer_edge - s.inner_edge);
  float lit = 1.0 + dot(normalize(s.eye), s.light_direction);
  return to_linear(to_encoded(s.parameters.rgb) * s.light_colour) * lit * max(1.0 - height, 0.0);
}
