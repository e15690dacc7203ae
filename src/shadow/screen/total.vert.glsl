// One point for each patch of the screen, with the set of lights that may reach it.

uniform highp sampler2D gn_input; // a table of the lights' brightness
uniform vec4 light_count;         // x

flat out uvec4 lights; // bit i stands for the lights i, i + 128 and so on

void main() {
    vec2 place = place_in_rect(patch_grid.xy), span = nearness_span(place);
    mat4 to_world = mat4(weight_rows[GN_WEIGHT_MATRIX], weight_rows[GN_WEIGHT_MATRIX + 1],
                         weight_rows[GN_WEIGHT_MATRIX + 2], weight_rows[GN_WEIGHT_MATRIX + 3]);
    vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        vec4 corner = to_world * patch_corner(place, span, i);
        corners[i] = corner.xyz / corner.w;
    }
    lights = uvec4(0u);
    for (int i = 0; i < int(light_count.x); i++) {
        vec4 source = GN_TABLE_ROW(gn_input, i * GN_BRIGHTNESS_ROWS);
        vec4 cone = GN_TABLE_ROW(gn_input, i * GN_BRIGHTNESS_ROWS + 1);
        bool reaches = source.w < 0.0 || !lamp_misses(corners, source.xyz, source.w, cone);
        if (reaches) lights |= uvec4(equal(ivec4(0, 1, 2, 3), ivec4(i >> 5 & 3))) << uint(i & 31);
    }
    emit_square(span.x <= span.y && lights != uvec4(0u), place, patch_grid.zw, GN_PATCH * GN_PROBE);
    pass_on();
}
