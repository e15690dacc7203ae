// A sparse grid of the camera's depth, for the CPU to fit the maps to.

out uvec4 bits; // of the nearness, and of its slopes per unit of screen x and y

void main() {
    vec2 share = gl_FragCoord.xy / vec2(GN_SURVEY_COLUMNS, GN_SURVEY_ROWS);
    vec2 pixel = floor(share * source_viewport.zw) + 0.5, aside = vec2(1.0, 0.0);
    float nearness = nearness_at(pixel);
    vec2 ahead = vec2(nearness_at(pixel + aside), nearness_at(pixel + aside.yx)) - nearness;
    vec2 behind = nearness - vec2(nearness_at(pixel - aside), nearness_at(pixel - aside.yx));
    vec2 gentler = mix(behind, ahead, lessThan(abs(ahead), abs(behind)));
    bits = floatBitsToUint(
        vec4(is_shaded(nearness) ? nearness : 0.0, gentler * source_viewport.zw * 0.5, 0.0));
}
