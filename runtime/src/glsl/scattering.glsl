// Sunlight scattered once by air that thins with height (after Nishita and others, 1993). It serves
// both as a shell and as the haze over the disc: the ray simply ends where it meets the ground.
//
// parameters.rgb  the air's optical depth straight up, in each channel
// parameters.a    the height over which it thins by a factor of e, in radii

const int air_steps = 24;

// Where a ray enters and leaves a sphere at the origin. Both are its nearest point if it misses.
vec2 air_chord(vec3 start, vec3 way, float radius) {
  float nearest = -dot(start, way);
  vec3 miss = start + way * nearest;
  float half_chord = sqrt(max(radius * radius - dot(miss, miss), 0.0));
  return vec2(nearest - half_chord, nearest + half_chord);
}

// The air between a point and space, as a multiple of that above the ground: the Chapman function,
// in the approximation of Schueler (GPU Pro 3, 2012). Past the horizon it grows without bound,
// which is the planet's shadow.
float air_toward(vec3 point, vec3 way, float scale_height) {
  float radius = max(length(point), 1.0);
  float rise = dot(point, way) / radius;
  float level = sqrt(1.5708 * radius / scale_height);
  float outward = exp((1.0 - radius) / scale_height) * level / ((level - 1.0) * abs(rise) + 1.0);
  if (rise >= 0.0) return outward;
  float lowest = radius * sqrt(max(1.0 - rise * rise, 0.0));
  return 2.0 * level * exp(min((1.0 - lowest) / scale_height, 20.0)) - outward;
}

// Rayleigh's phase function, with a tenth of the light thrown forward by haze (Henyey and
// Greenstein, 1941). It is multiplied by pi, since the light is such that white ground shows as 1.
float air_phase(float cosine) {
  const float forward = 0.7;
  float rayleigh = 0.1875 * (1.0 + cosine * cosine);
  float haze = 0.25 * (1.0 - forward * forward) /
               pow(1.0 + forward * forward - 2.0 * forward * cosine, 1.5);
  return mix(rayleigh, haze, 0.1);
}

vec3 surface(Surface s) {
  vec3 way = normalize(s.point - s.eye);
  vec2 air = air_chord(s.eye, way, s.outer_edge);
  float start = max(air.x, 0.0);
  // Just clear of the ground a ray crosses twice the air. Spread that step over a pixel.
  float clearance = length(cross(s.eye, way)) - 1.0;
  float passes = clamp(0.5 + clearance / max(fwidth(clearance), 1e-6), 0.0, 1.0);
  float end = mix(air_chord(s.eye, way, 1.0).x, air.y, passes);
  float stride = max(end - start, 0.0) / float(air_steps);

  float scale_height = clamp(s.parameters.a, 1e-4, 1.0);
  // Taken off everywhere, so that the air ends at the shell's edge with no step.
  float thinnest = exp((1.0 - s.outer_edge) / scale_height);
  // Original mode gives no direction: light the air from straight above, wherever it is.
  bool has_sun = dot(s.light_direction, s.light_direction) > 0.0;

  vec3 gathered = vec3(0.0);
  vec3 clear = vec3(1.0);  // how much gets from here to the eye
  for (int i = 0; i < air_steps; ++i) {
    vec3 point = s.eye + way * (start + stride * (float(i) + 0.5));
    float density = max(exp(min(1.0 - length(point), 0.0) / scale_height) - thinnest, 0.0);
    vec3 passed = exp(-s.parameters.rgb * density * stride / scale_height);
    vec3 to_sun = has_sun ? s.light_direction : normalize(point);
    vec3 sunlight = exp(-s.parameters.rgb * air_toward(point, to_sun, scale_height));
    gathered += clear * (1.0 - passed) * sunlight;
    clear *= passed;
  }
  return to_linear(s.light_colour) * gathered * air_phase(dot(way, s.light_direction));
}
