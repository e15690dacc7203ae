// Finds out what is between a receiver and the light, and picks the filter for it.
#ifndef T_NARROW
#define T_NARROW 2.5
#endif
#ifndef T_WIDE
#define T_WIDE 4.0
#endif
#ifndef T_MJ
#define T_MJ 0.0
#endif
#ifndef T_WJ
#define T_WJ 1.0
#endif
#ifndef T_MD
#define T_MD 6
#endif
#ifndef T_MS
#define T_MS 4
#endif
#ifndef T_WD
#define T_WD 4
#endif
#ifndef T_WS
#define T_WS 8
#endif

struct gn_search {
    float highest;   // rise of a caster whose penumbra may reach the receiver; 0: none
    float light_at;  // the least rise for which a tap's ray was free
    float glass;     // highest rise of such glass
    bool two_layers; // a caster lies hidden under another
};

gn_search gn_search_start(gn_receiver r) {
    float rise = gn_caster_rise(r, r.texel);
    float glass = gn_face_has(GN_GLASS) ? gn_near_glass_rise(r, gn_find_glass(r), vec2(0.0)) : 0.0;
    return gn_search(rise, rise > 0.0 ? 1e30 : 0.0, glass, false);
}

// Looks where the ray to a point of the light's rim has risen by `rise`, or `least` texels out.
// With `layers`, it looks there too.
void gn_search_tap(inout gn_search found, gn_receiver r, vec2 direction, float rise, float least,
                   bool layers) {
    vec2 offset = r.spread * direction * rise;
    bool close = !gn_face_has(GN_SIZED) || dot(offset, offset) < least * least;
    offset = close ? direction * least : offset;
    rise = close ? 0.0 : rise;
    float caster = gn_caster_rise(r, r.texel + offset);
    found.light_at = caster > 0.0 ? found.light_at : min(found.light_at, rise);
    found.highest = max(found.highest, caster > 0.7 * rise ? caster : 0.0);
    if (layers && gn_face_has(GN_PEELED)) {
        float under = gn_layer_height(r.texel + offset + gn_peel_offset(r));
        float surface = dot(r.slope, offset) + abs(r.slope.x) + abs(r.slope.y);
        found.two_layers = found.two_layers || gn_rise(r, under, surface) > 0.0;
    }
    if (layers && gn_face_has(GN_GLASS)) {
        float glass = gn_near_glass_rise(r, gn_find_glass(r), offset);
        found.glass = max(found.glass, glass > 0.7 * rise ? glass : 0.0);
    }
}

// Texels that a filter reaches when the light has no size.
float gn_least_reach(int technique) {
    return technique == GN_FILTER_HARD ? 0.0 : technique == GN_FILTER_VOGEL ? gn_vogel_radius : 1.0;
}

int gn_kind_of_edge(gn_receiver r, gn_search found, int technique) {
    if (found.highest == 0.0) return GN_TILE_LIT;
    if (!gn_face_has(GN_SIZED) || technique == GN_FILTER_SMOOTHIES) return GN_TILE_NARROW;
    vec2 texels = gn_penumbra_scale(r) * found.highest;
    float widest = max(texels.x, texels.y);
    // Squared, and measured against the pixel's mean footprint.
    float footprint = 0.5 * (dot(r.pixel[0], r.pixel[0]) + dot(r.pixel[1], r.pixel[1]));
    bool wide = 0.5 * dot(texels, texels) > T_WIDE * T_WIDE * footprint;
    if (technique != GN_FILTER_SOFT) return wide ? GN_TILE_WIDE : GN_TILE_NARROW;
    if (widest < T_NARROW) return GN_TILE_NARROW;
    return !wide ? GN_TILE_MEDIUM : found.two_layers ? GN_TILE_PEELED : GN_TILE_WIDE;
}

// The share of the light that opaque casters block.
float gn_filter(gn_receiver r, int technique, int kind, float highest, vec3 noise) {
    highest = min(highest, r.headroom);
    if (kind == GN_TILE_DARK) return 1.0;
    if (kind < GN_TILE_NARROW) return 0.0;
    if (technique == GN_FILTER_HARD) return gn_filter_hard(r);
    if (technique == GN_FILTER_VOGEL) return gn_filter_vogel(r);
    if (!gn_face_has(GN_SIZED)) return gn_filter_bilinear(r);
    if (technique == GN_FILTER_SMOOTHIES) return gn_filter_smoothies(r);
    if (technique == GN_FILTER_PCSS) return gn_filter_pcss(r, highest, noise.x);
    if (kind == GN_TILE_NARROW) return gn_filter_narrow(r);
    int more = GN_HAS(GN_FINE) ? 3 : 2, less = GN_HAS(GN_COARSE) ? 2 : 1;
    gn_sweep sweep = kind == GN_TILE_MEDIUM ? gn_sweep(T_MD * more / 2, T_MS * more / 2 / less, T_MPOW, 0.0, false)
                                            : gn_sweep(T_WD * more / 2, T_WS * more / 2 / less, T_POW, T_WJ, kind == GN_TILE_PEELED);
    return gn_filter_sweep(r, highest, noise, sweep);
}
