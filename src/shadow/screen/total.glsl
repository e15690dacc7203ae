// All the light that would reach a pixel, so that each light can take its share.

uniform highp sampler2D gn_input; // a table: for each cell, the first and last row of its lights

vec3 total_light(placed_surface s) {
    ivec2 cell = min(ivec2(gl_FragCoord.xy / source_viewport.zw * float(GN_LIGHT_CELLS)), GN_LIGHT_CELLS - 1);
    ivec2 rows = ivec2(GN_TABLE_ROW(gn_input, cell.y * GN_LIGHT_CELLS + cell.x).xy);
    vec3 total = ambient.rgb;
    for (int row = rows.x; row < rows.y; row += GN_BRIGHTNESS_ROWS)
        total += brightness(s, GN_TABLE_ROW(gn_input, row), GN_TABLE_ROW(gn_input, row + 1),
                            GN_TABLE_ROW(gn_input, row + 2));
    return total;
}
