// One point for each patch of probes, dropped if it shows only sky, or nothing that a lamp reaches.

bool light_misses(vec2 place, vec2 span) {
    mat4 to_light = mat4(face_rows[GN_ROW_MATRIX], face_rows[GN_ROW_MATRIX + 1],
                         face_rows[GN_ROW_MATRIX + 2], face_rows[GN_ROW_MATRIX + 3]);
    vec3 corners[8]; // from the lamp, in world units along the first face's axes
    for (int i = 0; i < 8; i++) {
        vec4 projected = to_light * patch_corner(place, span, i);
        corners[i] = projected.xyw / projected.z;
    }
    return lamp_misses(corners, vec3(0.0), face_rows[GN_ROW_LIGHT].y, face_rows[GN_ROW_CONE]);
}

void main() {
    vec2 place = place_in_rect(patch_grid.xy), span = nearness_span(place);
    bool misses = span.x > span.y || (GN_HAS(GN_LAMP) && light_misses(place, span));
    emit_square(!misses, place, patch_grid.zw, GN_PATCH);
    pass_on();
}
