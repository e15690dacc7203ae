// A sparse grid of the camera's depth, for the CPU to fit the maps to.

out uvec4 bits; // of the nearness, of its slopes per unit of screen x and y, and of the clutter

// The share of some short lines near a pixel that cross an outline or a crease.
float clutter_around(vec2 pixel, float error) {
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
        float tolerance = 0.25 * max(abs(ahead), abs(behind)) + 4.0 * error;
        if (is_shaded(centre + min(min(ahead, -behind), 0.0)) && abs(ahead - behind) > tolerance)
            crossed++;
    }
    return crossed / float(lines);
}

void main() {
    vec2 share = gl_FragCoord.xy / vec2(GN_SURVEY_COLUMNS, GN_SURVEY_ROWS);
    surface s = surface_at(floor(share * source_viewport.zw) + 0.5, 1);
    bits = floatBitsToUint(vec4(is_shaded(s.position.z) ? s.position.z : 0.0,
                                s.slope * source_viewport.zw * 0.5,
                                clutter_around(s.position.xy, s.error)));
}
