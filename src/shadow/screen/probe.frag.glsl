// Asks, for one pixel of each probe, what a filter would find there. A few taps are enough, since
// each tile takes the most that any of its probes found.
#ifndef T_TPOW
#define T_TPOW 2.0
#endif
#ifndef T_FOOT
#define T_FOOT 1
#endif
#ifndef T_SEARCH
#define T_SEARCH 2
#endif

out vec4 probe; // saw light; rise of the highest caster; kind of edge; rise of the highest glass

void main() {
    vec2 cell = floor(gl_FragCoord.xy);
    vec2 corner = fract(cell.yx * 0.5) * 2.0; // staggered, so that no thin line slips between
    vec2 pixel = min(cell * float(GN_PROBE) + corner + 0.5, source_viewport.zw - 0.5);
    surface s = surface_at(pixel, 1);
    gn_receiver r = RECEIVE(s);

    gn_search found = gn_search_start(r);
    bool dark = found.highest > 0.0;
    vec2 noise = fract(vec2(dot(cell, vec2(0.7548777, 0.5698403)), dot(cell, vec2(0.1671, 0.6180))));
    vec2 direction = gn_direction(noise.x * gn_tau);
    float least = gn_least_reach(technique);
    const int taps = GN_HAS(GN_SIZED) ? T_SEARCH : 1;
    for (int i = 0; i < taps; i++) {
        // In shadow, the last tap seeks light at the rim of the penumbra. Most casters are low.
        float share = (float(i) + noise.y) / float(taps);
        float rise = dark && i == taps - 1 ? min(found.highest, r.headroom) : share * share * r.headroom;
        gn_search_tap(found, r, direction, rise, least);
        direction = gn_turn_to(gn_direction(gn_golden_angle)) * direction;
    }
    // The probe's other pixels, taken to lie in the same plane.
    vec2 inwards = 1.0 - 2.0 * corner;
    for (int i = 3; i > 3 - T_FOOT; i--) {
        vec2 centre = floor(r.texel + r.pixel * (inwards * vec2(i & 1, i >> 1))) + 0.5;
        float rise = gn_map_height(centre) - r.height - dot(r.slope, centre - r.texel);
        bool blocked = rise > r.floor;
        found.highest = max(found.highest, blocked ? rise : 0.0);
        found.light_at = blocked ? found.light_at : 0.0;
    }

    probe = vec4(found.light_at <= found.highest ? 1.0 : 0.0, encode_rise(found.highest / r.rise_unit),
                 float(gn_kind_of_edge(r, found, technique)) / 255.0,
                 encode_rise(found.glass / r.rise_unit));
    // A surface turned away is dark. Where its slope is doubtful, the filter must look closer.
    const float narrow = float(GN_TILE_NARROW) / 255.0;
    if (r.away) probe = s.flat_enough ? vec4(0.0, 0.0, narrow, 0.0) : max(probe, vec4(0.0, 0.0, narrow, 0.0));
    if (!s.shaded || !r.reached) probe = vec4(1.0, 0.0, 0.0, 0.0);
}
