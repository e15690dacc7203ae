// The sky and the film. Light is in units of the exposure: a white surface in bright light is 1.

vec3 to_srgb(vec3 linear) {
    vec3 curve = 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055;
    return mix(curve, linear * 12.92, lessThan(linear, vec3(0.0031308)));
}

// Narkowicz's fit to the ACES film curve.
vec3 develop(vec3 light) {
    vec3 x = clamp(light * 1.15, 0.0, 64.0);
    return to_srgb(min(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14), 1.0));
}

vec3 to_sun() {
    return WITH_SUN == 1 ? u_direct[0].place.xyz : vec3(0.0, 1.0, 0.0);
}

vec3 by_daylight(vec3 night, vec3 day) {
    return mix(night, day, u_daylight);
}

vec3 sky(vec3 way) {
    float dusk = 1.0 - smoothstep(0.0, 0.5, to_sun().y);
    float sunward = dot(way, to_sun()) * 0.5 + 0.5;
    vec3 haze = mix(vec3(0.40, 0.52, 0.68), vec3(0.95, 0.56, 0.30), dusk * (0.3 + 0.7 * sunward));
    vec3 horizon = by_daylight(vec3(0.030, 0.036, 0.055), haze);
    vec3 zenith = by_daylight(vec3(0.008, 0.012, 0.028), vec3(0.07, 0.17, 0.44));
    vec3 above = mix(zenith, horizon, exp(-5.0 * max(way.y, 0.0)));
    vec3 glare = vec3(0.5, 0.38, 0.22) * pow(sunward, 24.0) * u_daylight;
    return (above + glare) * mix(1.0, 0.55, smoothstep(0.0, 0.5, -way.y));
}

// From the sky above, the sunlit ground below, and the sunlit walls that face the sun.
vec3 ambient(vec3 normal) {
    vec3 above = by_daylight(vec3(0.050, 0.058, 0.085), vec3(0.085, 0.115, 0.175));
    vec3 below = by_daylight(vec3(0.040, 0.036, 0.034), vec3(0.090, 0.075, 0.056));
    float away_from_sun = max(-dot(normal.xz, to_sun().xz), 0.0);
    return mix(below, above, normal.y * 0.5 + 0.5) + below * 0.6 * away_from_sun;
}
