// A sparse grid of the camera's depth, for the CPU to fit the maps to.

out uvec4 bits; // of the nearness, and of its slopes per unit of screen x and y

void main() {
    vec2 share = gl_FragCoord.xy / vec2(GN_SURVEY_COLUMNS, GN_SURVEY_ROWS);
    surface s = surface_at(floor(share * source_viewport.zw) + 0.5, 1);
    bits = floatBitsToUint(vec4(is_shaded(s.position.z) ? s.position.z : 0.0,
                                s.slope * source_viewport.zw * 0.5, 0.0));
}
