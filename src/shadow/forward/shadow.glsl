// The functions that gn_glsl gives a host's shader.

// With no neighbours to share the work, a pixel searches for casters on its own.
gn_search gn_search_alone(gn_receiver r, int technique, vec3 noise) {
    gn_search found = gn_search_start(r);
    // The widest penumbra that there could be, in pixels, says how many taps it takes to find one.
    float widest = r.headroom * sqrt(determinant(r.spread) / (abs(determinant(r.pixel)) + 1e-12));
    int taps = clamp(5 + int(min(widest, 99.0)), 8, gn_by_quality(8, 24, 40)) & ~3;
    float overhead = found.highest, least = gn_least_reach(technique);
    vec2 direction = gn_direction(noise.x * gn_tau);
    if (gn_face_has(GN_SIZED)) {
        int first = 0;
        do {
            gn_ray rays[4];
            vec4 shares = (vec4(first + ivec4(0, 1, 2, 3)) + noise.y) / float(taps);
            gn_search_rays(found, r, direction, overhead, least, shares,
                           bvec4(true, false, true, false), 4, rays);
        } while ((first += 4) < taps);
    }
    gn_follow_lead(found, r);
    gn_glass layers = gn_find_glass(r);
    if (gn_face_has(GN_GLASS)) {
        int i = 0;
        do {
            float rise = gn_search_rise(r, 0.0, (float(i) + noise.y) / float(taps / 2), false);
            gn_search_glass(found, r, layers, r.spread * direction * rise, rise);
            direction = gn_turn_to(gn_direction(gn_golden_angle)) * direction;
        } while (++i < taps / 2);
    }
    return found;
}

vec3 gn_shadow(int light, vec3 position, vec3 dpdx, vec3 dpdy) {
    vec4 header = GN_TABLE_ROW(gn_lights, 0);
    if (light < 0 || light >= int(header.w)) return vec3(1.0);
    int entry = GN_HEADER_ROWS + GN_LIGHT_ROWS * light;
    vec4 faces = GN_TABLE_ROW(gn_lights, entry), point = vec4(position - header.xyz, 1.0);
    mat3x4 axes = mat3x4(GN_TABLE_ROW(gn_lights, entry + 1), GN_TABLE_ROW(gn_lights, entry + 2),
                         GN_TABLE_ROW(gn_lights, entry + 3));
    gn_first_row = int(faces.x) + (faces.y > 1.0 ? gn_cube_face(point * axes) : 0) * GN_FACE_ROWS;
    vec4 style = gn_row(GN_ROW_STYLE);
    gn_face_options = int(style.x);
    int technique = int(style.y);

    // The position is a float, interpolated between vertices that the rasteriser rounded.
    vec3 normal = normalize(cross(normalize(dpdx), dpdy));
    gn_receiver r =
        gn_receive(point.xyz, dpdx, dpdy, normal * (4e-7 * dot(abs(normal), abs(position))));
    // Interleaved gradient noise (Jimenez, 2014), which hides well without a blur.
    float grain = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
    vec3 noise = fract(vec3(grain, dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)), 7.0 * grain));

    gn_search found = gn_search_alone(r, technique, noise);
    int kind = gn_kind_of_edge(r, found, technique);
    if (found.light_at > found.highest) kind = GN_TILE_DARK;
    if (!gn_face_has(GN_SIZED)) kind = GN_TILE_NARROW; // its filter is cheaper than a search
    vec3 through = vec3(1.0 - gn_filter(r, technique, kind, 1.1 * found.highest, noise));
    if (found.glass > 0.0) through *= gn_filter_glass(r, min(found.glass, r.headroom));
    float strength = style.z * clamp(dot(GN_TABLE_ROW(gn_lights, 1), point), 0.0, 1.0);
    // In the plane of a lamp the rest is NaN, which a strength of 0 would not hide.
    return r.reached ? mix(vec3(1.0), r.away ? vec3(0.0) : through, strength) : vec3(1.0);
}

vec3 gn_shadow(int light, vec3 position) {
    return gn_shadow(light, position, dFdx(position), dFdy(position));
}

vec4 gn_tint(vec3 transmit, float alpha) {
    return vec4(1.0 - alpha + alpha * transmit, 1.0);
}
