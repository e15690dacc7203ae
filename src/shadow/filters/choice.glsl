// Finds out what is between a receiver and the light, and picks the filter for it.

const float gn_narrow_texels = 2.5; // the widest penumbra radius for the narrow filter
const float gn_wide_pixels =
    GN_HAS(GN_FINE) ? 7.0 : 4.0; // from this radius on, a 3x3 blur does no harm
const float gn_nearly = 0.7;     // a caster that rises this share of a ray's height counts

struct gn_search {
    float highest;   // rise of a caster whose penumbra may reach the receiver; 0: none
    float light_at;  // the least rise for which a tap's ray was free
    float glass;     // highest rise of such glass
    bool two_layers; // a caster lies hidden under another
    vec3 lead;       // direction and rise of the highest caster that was seen too far out to count
};

gn_search gn_search_start(gn_receiver r) {
    float rise = gn_caster_rise(r, r.texel);
    float glass = gn_face_has(GN_GLASS) ? gn_near_glass_rise(r, gn_find_glass(r), vec2(0.0)) : 0.0;
    return gn_search(rise, rise > 0.0 ? 1e30 : 0.0, glass, false, vec3(1.0, 0.0, 0.0));
}

// Where a search looks.
struct gn_ray {
    vec2 direction, offset;
    float rise;
};

// Where the ray to a point of the light's rim has risen by `rise`, or `least` texels out.
gn_ray gn_aim(gn_receiver r, vec2 direction, float rise, float least) {
    vec2 offset = r.spread * direction * rise;
    bool close = dot(offset, offset) < least * least;
    return gn_ray(direction, close ? direction * least : offset, close ? 0.0 : rise);
}

void gn_note_caster(inout gn_search found, gn_ray ray, float caster) {
    found.light_at = caster > 0.0 ? found.light_at : min(found.light_at, ray.rise);
    bool near_enough = caster > gn_nearly * ray.rise;
    found.highest = max(found.highest, near_enough ? caster : 0.0);
    found.lead = !near_enough && caster > found.lead.z ? vec3(ray.direction, caster) : found.lead;
}

// Far taps often meet a big caster. This asks whether it also comes as near as its own penumbra
// reaches, which finds the faint outer rim that few taps would hit by chance.
void gn_follow_lead(inout gn_search found, gn_receiver r) {
    gn_ray ray = gn_aim(r, found.lead.xy, 1.1 * found.lead.z, 0.0);
    if (gn_face_has(GN_SIZED)) gn_note_caster(found, ray, gn_caster_rise(r, r.texel + ray.offset));
}

void gn_search_peeled(inout gn_search found, gn_receiver r, vec2 offset) {
    r.margin += 0.5 * (abs(r.slope.x) + abs(r.slope.y));
    found.two_layers = found.two_layers || gn_lower_rises(r, gn_quarter_turns(offset)).x > 0.0;
}

void gn_search_glass(inout gn_search found, gn_receiver r, gn_glass layers, vec2 offset,
                     float rise) {
    float glass = gn_near_glass_rise(r, layers, offset);
    found.glass = max(found.glass, glass > gn_nearly * rise ? glass : 0.0);
}

// The rise for a tap, from a share of 0 to 1. Most casters are low. In shadow, most taps seek
// light at the rim of the penumbra of the caster that is overhead.
float gn_search_rise(gn_receiver r, float overhead, float share, bool at_rim) {
    return overhead > 0.0 && at_rim ? min(overhead, r.headroom) : share * sqrt(share) * r.headroom;
}

// Looks along up to four rays of a spiral, with all their taps in a row, and turns `direction` on
// past them. `shares` and `at_rim` are for gn_search_rise.
void gn_search_rays(inout gn_search found, gn_receiver r, inout vec2 direction, float overhead,
                    float least, vec4 shares, bvec4 at_rim, int count, out gn_ray rays[4]) {
    vec2 centres[4];
    float heights[4];
    for (int i = 0; i < count; i++) {
        rays[i] = gn_aim(r, direction, gn_search_rise(r, overhead, shares[i], at_rim[i]), least);
        centres[i] = gn_texel_near(r, r.texel + rays[i].offset);
        direction = gn_turn_to(gn_direction(gn_golden_angle)) * direction;
    }
    for (int i = 0; i < count; i++) heights[i] = gn_map_height(centres[i]);
    for (int i = 0; i < count; i++)
        gn_note_caster(found, rays[i], gn_rise_at(r, centres[i], heights[i]));
}

// Smoothies need no search: their layer says where the penumbrae are.
void gn_search_smoothies(inout gn_search found, gn_receiver r) {
    float blocked = gn_smoothie_tap(r, r.texel);
    if (blocked > 0.0) found.highest = max(found.highest, r.margin);
    if (blocked < 1.0) found.light_at = 0.0;
}

// Texels that a filter reaches when the light has no size.
float gn_least_reach(int technique) {
    return technique == GN_FILTER_HARD ? 0.0 : technique == GN_FILTER_VOGEL ? gn_vogel_radius : 1.0;
}

// Whether a penumbra's radius is over so many of the pixel's mean footprint.
bool gn_wider_than(gn_receiver r, float rise, float pixels) {
    vec2 texels = gn_penumbra_scale(r) * rise;
    return dot(texels, texels) >
           pixels * pixels * (dot(r.pixel[0], r.pixel[0]) + dot(r.pixel[1], r.pixel[1]));
}

int gn_kind_of_edge(gn_receiver r, gn_search found, int technique) {
    if (found.highest == 0.0) return GN_TILE_LIT;
    if (!gn_face_has(GN_SIZED) || technique == GN_FILTER_SMOOTHIES) return GN_TILE_NARROW;
    vec2 texels = gn_penumbra_scale(r) * found.highest;
    float widest = max(texels.x, texels.y);
    bool wide = gn_wider_than(r, found.highest, gn_wide_pixels);
    if (technique != GN_FILTER_SOFT) return wide ? GN_TILE_WIDE : GN_TILE_NARROW;
    if (widest < (GN_HAS(GN_COARSE) ? 0.6 : 1.0) * gn_narrow_texels) return GN_TILE_NARROW;
    return !wide ? GN_TILE_MEDIUM : found.two_layers ? GN_TILE_PEELED : GN_TILE_WIDE;
}

int gn_by_quality(int coarse, int usual, int fine) {
    return GN_HAS(GN_COARSE) ? coarse : GN_HAS(GN_FINE) ? fine : usual;
}

gn_sweep gn_sweep_for(int kind) {
    if (GN_HAS(GN_FORWARD))
        return gn_sweep(gn_by_quality(1, 2, 4), gn_by_quality(4, 7, 8), 0.3, false,
                        gn_face_has(GN_PEELED));
    if (kind == GN_TILE_MEDIUM)
        return gn_sweep(gn_by_quality(1, 2, 4), gn_by_quality(2, 3, 8), -0.25, false, false);
    bool peeled = kind == GN_TILE_PEELED;
    return gn_sweep(gn_by_quality(1, 1, 2), gn_by_quality(2, peeled ? 8 : 6, 16), 0.6, true,
                    peeled);
}

// The share of the light that opaque casters block.
float gn_filter(gn_receiver r, int technique, int kind, float highest, vec3 noise) {
    highest = min(highest, r.headroom);
    if (kind == GN_TILE_DARK) return 1.0;
    if (kind < GN_TILE_NARROW) return 0.0;
    if (technique == GN_FILTER_HARD) return gn_filter_hard(r);
    if (technique == GN_FILTER_VOGEL) return gn_filter_vogel(r);
    bool bilinear = technique == GN_FILTER_SOFT ? GN_HAS(GN_COARSE) && gn_face_has(GN_SIZED)
                                                : !gn_face_has(GN_SIZED);
    bool narrow = technique == GN_FILTER_SOFT ? kind == GN_TILE_NARROW : bilinear;
    if (narrow) return gn_filter_narrow(r, bilinear);
    if (technique == GN_FILTER_SMOOTHIES) return gn_filter_smoothies(r);
    if (technique == GN_FILTER_PCSS) return gn_filter_pcss(r, highest, noise.x);
    return gn_filter_sweep(r, highest, noise, gn_sweep_for(kind));
}
