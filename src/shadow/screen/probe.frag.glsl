// Asks what a filter would find in a block of 4x4 pixels. Three or five of them share one plane and
// one map, since setting those up costs more than the taps. A few taps are enough, since each
// tile takes the most that any of its nine probes found.

uniform vec4 band; // x: the rows by which the light's probes are lifted

// GN_SAW_ flags; rise of the highest caster; kind of edge; rise of the highest glass.
out vec4 probe;

surface fit_plane(vec3 middle, vec2 first, vec4 corners) {
    vec2 slope = gn_turn_to(first) * (corners.xy - corners.zw) * (0.5 / 5.0); // 5 is |first|^2
    return surface_from(middle, slope, 0.5 * abs(corners.xy + corners.zw - 2.0 * middle.z));
}

// Where texels are finer than pixels, a filter's own reach adds nothing but cache misses.
float least_reach(gn_receiver r) {
    float least = gn_least_reach(technique);
    return least * least < min(dot(r.pixel[0], r.pixel[0]), dot(r.pixel[1], r.pixel[1])) ? 0.0
                                                                                         : least;
}

void search_around(inout gn_search found, gn_receiver r, vec2 cell) {
    vec2 noise =
        fract(vec2(dot(cell, vec2(0.7548777, 0.5698403)), dot(cell, vec2(0.1671, 0.6180))));
    vec2 direction = gn_direction(noise.x * gn_tau);
    float overhead = found.highest;
    const int taps = technique == GN_FILTER_SMOOTHIES || GN_HAS(GN_COARSE) ? 2 : 4;
    const int rounds = technique != GN_FILTER_SMOOTHIES && GN_HAS(GN_FINE) ? 3 : 1;
    for (int first = 0; first < taps * rounds; first += taps) {
        gn_ray rays[4];
        vec4 shares = (vec4(first + ivec4(0, 1, 2, 3)) + noise.y) / float(taps * rounds);
        gn_search_rays(found, r, direction, overhead, least_reach(r), shares,
                       bvec4(true, true, false, true), taps, rays);
        for (int i = 0; GN_HAS(GN_PEELED) && i < 2; i++) gn_search_peeled(found, r, rays[i].offset);
        for (int i = 1; GN_HAS(GN_GLASS) && i < taps; i += 2)
            gn_search_glass(found, r, gn_find_glass(r), rays[i].offset, rays[i].rise);
    }
    gn_follow_lead(found, r);
    if (technique == GN_FILTER_SMOOTHIES) gn_search_smoothies(found, r);
}

// What a probe's pixels have in common, beside the search.
struct block {
    bool any_reached, all_reached;
    bool unsure; // one has strayed from the map
};

// Whether a moved receiver is off its map, or where that is left empty since a finer one answers.
bool has_strayed(gn_receiver r, float height) {
    gn_receiver own = r;
    gn_choose_cascade(own, r.point.xy);
    return GN_HAS(GN_CASCADED) &&
           (r.on_map ? height == 0.0 && own.cascade < r.cascade : own.on_map);
}

// Whether it has gone so far into another face of a cube that this one's map does not show it.
bool has_left_face(gn_receiver r) {
    return GN_HAS(GN_CUBE) && !r.on_map &&
           !(r.point.z > 0.0 && gn_holds(vec4(-1.0, -1.0, 1.0, 1.0), r.point.xy));
}

// One of the block's corners, and what the map holds there.
struct corner_tap {
    gn_receiver r;
    bool shaded;
    vec2 reach, centre;
    float height;
};

corner_tap aim_at_corner(gn_receiver r, vec2 middle, vec2 offset, float nearness) {
    gn_move_receiver(r, vec3(middle + offset, nearness));
    vec2 reach = GN_HAS(GN_SIZED) ? vec2(0.0) : offset * (inversesqrt(5.0) * least_reach(r));
    return corner_tap(r, is_shaded(nearness), reach, gn_texel_near(r, r.texel + reach), 0.0);
}

void add_corner(inout gn_search found, inout block whole, corner_tap tap, bool on_plane,
                bool with_glass) {
    // On a plane, the next probe's middle speaks for a corner that is in its face.
    bool left = tap.shaded && has_left_face(tap.r);
    if (left && on_plane) return;
    bool counts = tap.shaded && tap.r.reached;
    float rise = counts ? gn_rise_at(tap.r, tap.centre, tap.height) : 0.0;
    found.highest = max(found.highest, rise);
    found.light_at = rise > 0.0 ? found.light_at : 0.0;
    if (with_glass && counts) gn_search_glass(found, tap.r, gn_find_glass(tap.r), tap.reach, 0.0);
    whole = block(whole.any_reached || counts || left, whole.all_reached && counts,
                  whole.unsure || left || (counts && has_strayed(tap.r, tap.height)));
}

// Taps that share rows of the map share cache lines. This keeps them within about a pixel.
float row_step(gn_receiver r) {
    float rows_in_pixel = abs(determinant(r.pixel)) / length(vec2(r.pixel[0].x, r.pixel[1].x));
    return rows_in_pixel > 1.5 ? 4.0 : rows_in_pixel > 0.75 ? 2.0 : 1.0;
}

void main() {
    vec2 cell = floor(gl_FragCoord.xy) - vec2(0.0, band.x), middle = probe_middle(cell);
    vec2 first = first_corner(cell);
    vec4 corners;
    for (int i = 0; i < 4; i++) corners[i] = nearness_at(middle + corner_offset(first, i));
    surface s = fit_plane(vec3(middle, nearness_at(middle)), first, corners);
    gn_receiver r = receive(s);
    if (!s.flat_enough) gn_forget_slope(r, 1.5);
    r.row_step = s.flat_enough ? row_step(r) : 1.0;

    const int stride = GN_HAS(GN_COARSE) || !GN_HAS(GN_SIZED | GN_FINE) ? 2 : 1;
    corner_tap taps[4];
    for (int i = 0; i < 4; i += stride)
        taps[i] = aim_at_corner(r, middle, corner_offset(first, i), corners[i]);
    // All in a row, so that their cache misses overlap.
    for (int i = 0; i < 4; i += stride) taps[i].height = gn_map_height(taps[i].centre);
    gn_search found = gn_search_start(r);
    if (GN_HAS(GN_SIZED)) search_around(found, r, cell);
    if (!is_shaded(s.position.z)) found = gn_search(0.0, 0.0, 0.0, false, vec3(0.0));
    bool counts = r.reached && is_shaded(s.position.z);
    if (!counts) found.light_at = 0.0;
    block whole = block(counts, counts, false);
    for (int i = 0; i < 4; i += stride)
        add_corner(found, whole, taps[i], s.flat_enough,
                   GN_HAS(GN_GLASS) && (i == 2 || !GN_HAS(GN_SIZED)));

    int kind =
        max(gn_kind_of_edge(r, found, technique), whole.unsure ? GN_TILE_NARROW : GN_TILE_LIT);
    if (GN_HAS(GN_GLASS) && whole.unsure) found.glass = max(found.glass, gn_height_step);
    bool light = found.light_at <= found.highest;
    bool vast = found.light_at == 0.0 && s.flat_enough &&
                gn_wider_than(r, found.highest, 4.0 * float(GN_PROBE));
    probe = vec4((light ? GN_SAW_LIGHT : 0.0) + (vast ? GN_SAW_VAST_PENUMBRA : 0.0),
                 encode_rise(found.highest / r.rise_unit), float(kind) / 255.0,
                 encode_rise(found.glass / r.rise_unit));
    if (counts && clearly_away(s, r))
        probe =
            vec4(whole.all_reached ? 0.0 : GN_SAW_LIGHT, 0.0, float(GN_TILE_NARROW) / 255.0, 0.0);
    // To a derivative, the viewport's edge is an outline. A probe there has been moved inwards.
    bool bent = !s.flat_enough || middle != unclamped_probe_middle(cell);
    probe.r += (whole.any_reached ? GN_SAW_ITS_REACH : 0.0) + (bent ? GN_SAW_A_BEND : 0.0);
}
