// The default filter where a penumbra is a texel or two wide, or there is none. The share of a
// small disc that casters cover places a straight edge to a fraction of a texel, and is then
// steepened to the penumbra's true width.

const float gn_edge_doubt = 0.35; // texels that it may misplace an edge by

// From the corner between four texels, nearest first. Each stands for four taps, a quarter turn
// apart. A hexadecimal digit holds each coordinate, as llvmpipe is slow to index an array.
vec2 gn_narrow_tap(int index) {
    return vec2(ivec2(0x12021010, 0x21201100) >> 4 * index & 3) + 0.5;
}

// Sums over the casters in the disc, but for `total`, which is the weight of every tap.
struct gn_cover {
    float count, rise, weight, total;
    float bilinear; // the share of the nearest four texels
    vec2 moment;    // weight times offset from the corner
};

// The bilinear weights of the nearest four taps, whose corner lies `gap` from the point.
vec4 gn_bilinear_weights(vec2 gap) {
    mat2x4 sides = gn_quarter_turns(vec2(1.0));
    return (0.5 - sides[0] * gap.x) * (0.5 - sides[1] * gap.y);
}

// Adds four taps round a corner between texels. `reach` is the disc's radius in texels.
void gn_cover_taps(inout gn_cover cover, gn_receiver r, vec2 corner, vec2 tap, float reach) {
    vec4 heights = gn_heights(gn_maps, corner, gn_quarter_turns(tap));
    vec2 gap = corner - r.texel;
    vec4 squared = dot(tap, tap) + dot(gap, gap) + gn_turned_dots(tap, 2.0 * gap);
    // A wall that starts beside the receiver rises over its plane, but shades nothing.
    vec4 wall = max(squared - 0.6, 0.0) * r.texel_rise;
    vec4 casters = gn_casters(r, heights, dot(r.slope, gap) + gn_turned_dots(tap, r.slope) + wall);
    vec4 weights = max(reach * reach - squared, 0.0), covered = casters * weights;
    cover.count += gn_sum(casters);
    cover.rise += gn_sum(casters * (heights - r.height));
    cover.weight += gn_sum(covered);
    cover.total += gn_sum(weights);
    cover.bilinear += tap == vec2(0.5) ? gn_sum(casters * gn_bilinear_weights(gap)) : 0.0;
    cover.moment += gn_turn_to(tap) * (covered.xy - covered.zw);
}

float gn_steepen(gn_cover cover, gn_receiver r, float reach) {
    float rise = gn_face_has(GN_SIZED) ? cover.rise / max(cover.count, 1.0) : 0.0;
    vec2 radius = gn_penumbra_scale(r) * rise;
    // The weights fall off, so they blur as an even disc of 0.8 times their reach would.
    float gain = 0.8 * reach * inversesqrt(radius.x * radius.y + gn_edge_doubt * gn_edge_doubt);
    float share = cover.weight / cover.total, mixed = share * (1.0 - share);
    float as_edge = clamp((share - 0.5) * max(gain, 1.0) + 0.5, 0.0, 1.0);
    // Steepening would wipe out a wire or a speck. Only behind a straight edge is the cover so
    // one-sided that this comes to 1.
    float straightness = length(cover.moment) / (0.68 * reach * cover.total * mixed + 1e-9);
    float as_detail = mix(share, cover.bilinear, clamp(0.5 * gain - 0.5, 0.0, 1.0));
    return mixed > 0.0 ? mix(as_detail, as_edge, clamp(5.0 * (straightness - 0.75), 0.0, 1.0))
                       : share;
}

// Returns the share of the light that is blocked. If `bilinear`, it only blends the nearest four
// taps.
float gn_filter_narrow(gn_receiver r, bool bilinear) {
    if (bilinear) r.texel_rise = 0.0; // no wall is so near
    // A wider disc places a straight edge better, but rounds off the details in a penumbra.
    int rounds = bilinear ? 1 : GN_HAS(GN_FINE) && !gn_face_has(GN_SIZED) ? 8 : 3;
    float reach = rounds > 3 ? 3.2 : 2.1;
    // If the first four taps agree, no edge is near. A sharp one would pass between the nearest
    // four. For a soft one the second four go first, and must agree with the middle too.
    bool soft = gn_face_has(GN_SIZED) && !bilinear;
    float middle = gn_blocked(r, r.texel);
    vec2 corner = floor(r.texel + 0.5);
    gn_cover cover = gn_cover(0.0, 0.0, 0.0, 0.0, 0.0, vec2(0.0));
    // The uneven step keeps the loop rolled: llvmpipe runs every turn of one that is unrolled.
    int i = 0;
    do {
        vec2 tap = gn_narrow_tap(soft && i < 2 ? 1 - i : i);
        gn_cover_taps(cover, r, corner, tap, reach);
        i += i == 0 && cover.count == 4.0 * (soft ? middle : sign(cover.count)) ? rounds : 1;
    } while (i < rounds);
    cover.moment += cover.weight * (corner - r.texel);
    return bilinear ? cover.bilinear : gn_steepen(cover, r, reach);
}
