// A curtain of light round each pole: an example of a surface function.
// parameters.rgb is its colour, and parameters.a the sine of its latitude.

vec3 surface(Surface s) {
  vec3 way = normalize(s.point - s.eye);
  vec3 nearest = s.eye - way * dot(s.eye, way);  // to the planet's centre, along this ray
  float miss = dot(nearest, nearest);
  float enter = -sqrt(max(s.outer_edge * s.outer_edge - miss, 0.0));
  float leave = miss < 1.0 ? -sqrt(1.0 - miss) : -enter;

  const int steps = 48;
  float stride = (leave - enter) / float(steps);
  float glow = 0.0;
  for (int i = 0; i < steps; ++i) {
    vec3 point = nearest + way * (enter + stride * (float(i) + 0.5));
    vec3 up = normalize(point);
    float height = (length(point) - 1.0) / (s.outer_edge - 1.0);
    float ripple = 0.012 * sin(9.0 * atan(up.x, up.z));
    float astray = (abs(up.y) - s.parameters.a + ripple) / 0.015;
    glow += exp(-astray * astray) * pow(max(1.0 - height, 0.0), 2.0) * stride;
  }
  return s.parameters.rgb * glow * 3.0;
}
