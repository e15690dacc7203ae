// A sparse grid of the camera's depth, for the CPU to fit the maps to.

out uvec4 bits; // of the nearness, of its slopes per unit of screen x and y, and of the clutter

// The share of some short lines near a pixel that cross a crease, or an outline with something
// behind it.
float clutter_around(vec2 pixel) {
    const int lines = 8;
    vec2 cell = source_viewport.zw / vec2(GN_SURVEY_COLUMNS, GN_SURVEY_ROWS);
    float crossed = 0.0;
    for (int i = 0; i < lines; i++) {
        vec2 spot = fract(vec2(0.125, 0.375) * (float(i) + 0.5)) - 0.5;
        vec2 step = ceil(0.15 * cell) * vec2(1.0, (i & 1) == 0 ? 1.0 : -1.0);
        vec2 middle =
            clamp(pixel + round(spot * cell), step + 0.5, source_viewport.zw - step - 0.5);
        float centre = nearness_at(middle);
        float ahead = nearness_at(middle + step) - centre;
        float behind = centre - nearness_at(middle - step);
        float rounding = 2.0 * source_limits.x + 1e-5 * centre;
        float tolerance = 0.25 * max(abs(ahead), abs(behind)) + rounding;
        if (is_shaded(centre + min(min(ahead, -behind), 0.0)) && abs(ahead - behind) > tolerance)
            crossed++;
    }
    return crossed / float(lines);
}

void main() {
    vec2 share = gl_FragCoord.xy / vec2(GN_SURVEY_COLUMNS, GN_SURVEY_ROWS);
    vec2 pixel = floor(share * source_viewport.zw) + 0.5;
    vec3 point = vec3(pixel, nearness_at(pixel));
    vec2 slope = gentler(rises_to(point, vec2(1.0)), -rises_to(point, vec2(-1.0)));
    bits = floatBitsToUint(vec4(is_shaded(point.z) ? point.z : 0.0,
                                slope * source_viewport.zw * 0.5, clutter_around(pixel)));
}
