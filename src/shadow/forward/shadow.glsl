// The functions that gn_glsl gives a host's shader.
#ifndef T_FS
#define T_FS 16
#endif

// Which of a cube's faces holds a point.
int gn_cube_face(int first_axis, vec4 point) {
    vec3 along = vec3(dot(GN_TABLE_ROW(gn_lights, first_axis), point),
                      dot(GN_TABLE_ROW(gn_lights, first_axis + 1), point),
                      dot(GN_TABLE_ROW(gn_lights, first_axis + 2), point));
    vec3 size = abs(along);
    int axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    return 2 * axis + ((axis == 0 ? along.x : axis == 1 ? along.y : along.z) < 0.0 ? 1 : 0);
}

// With no neighbours to share the work, a pixel searches for casters on its own.
gn_search gn_search_alone(gn_receiver r, int technique, vec3 noise) {
    gn_search found = gn_search_start(r);
    int taps = gn_face_has(GN_SIZED) ? T_FS : 0;
    vec2 direction = gn_direction(noise.x * gn_tau);
    for (int i = 0; i < taps; i++) {
        float share = (float(taps - i) - noise.y) / float(taps);
        gn_search_tap(found, r, direction, share * share * r.headroom, 1.0, true);
        direction = gn_turn_to(gn_direction(gn_golden_angle)) * direction;
    }
    return found;
}

vec3 gn_shadow(int light, vec3 position, vec3 dpdx, vec3 dpdy) {
    if (light < 0 || light >= int(GN_TABLE_ROW(gn_lights, 0).x)) return vec3(1.0);
    int entry = GN_HEADER_ROWS + GN_LIGHT_ROWS * light;
    vec4 faces = GN_TABLE_ROW(gn_lights, entry), point = vec4(position, 1.0);
    gn_first_row = int(faces.x) + (faces.y > 1.0 ? gn_cube_face(entry + 1, point) : 0) * GN_FACE_ROWS;
    vec4 style = gn_row(GN_ROW_STYLE);
    gn_face_options = int(style.x);
    int technique = int(style.y);

    // The position is a float, interpolated between vertices that the rasteriser rounded.
    vec3 normal = normalize(cross(normalize(dpdx), dpdy)), size = abs(position);
    gn_receiver r = gn_receive(position, dpdx, dpdy, normal * (4e-7 * max(size.x, max(size.y, size.z))));
    // Interleaved gradient noise (Jimenez, 2014), which hides well without a blur.
    float grain = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
    vec3 noise = fract(vec3(grain, dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)), 7.0 * grain));

    gn_search found = gn_search_alone(r, technique, noise);
    int kind = max(gn_kind_of_edge(r, found, technique), GN_TILE_NARROW);
    vec3 through = vec3(1.0 - gn_filter(r, technique, kind, 1.1 * found.highest, noise));
    if (gn_face_has(GN_GLASS)) through *= gn_filter_glass(r, min(found.glass, r.headroom));
    float strength = r.reached ? style.z * clamp(dot(GN_TABLE_ROW(gn_lights, 1), point), 0.0, 1.0) : 0.0;
    return mix(vec3(1.0), r.away ? vec3(0.0) : through, strength);
}

vec3 gn_shadow(int light, vec3 position) {
    return gn_shadow(light, position, dFdx(position), dFdy(position));
}

vec4 gn_tint(vec3 transmit, float alpha) {
    return vec4(1.0 - alpha + alpha * transmit, 1.0);
}
