// The default filter where a penumbra is a texel or two wide, or there is none. The share of a
// small disc that casters cover places a straight edge to a fraction of a texel, and is then
// steepened to the penumbra's true width.

const float gn_edge_doubt = 0.35; // texels that it may misplace an edge by

// From the corner between four texels. Each stands for four taps, a quarter turn apart.
const vec2 gn_narrow_taps[8] =
    vec2[8](vec2(0.5, 0.5), vec2(1.5, 0.5), vec2(0.5, 1.5), vec2(1.5, 1.5), vec2(2.5, 0.5),
            vec2(0.5, 2.5), vec2(2.5, 1.5), vec2(1.5, 2.5));

// Sums over the casters in the disc, but for `total`, which is the weight of every tap.
struct gn_cover {
    float count, rise, weight, total;
    float bilinear; // the share of the nearest four texels
    vec2 moment;    // weight times offset
};

// `reach` is the disc's radius in texels.
void gn_cover_tap(inout gn_cover cover, gn_receiver r, vec2 centre, float reach) {
    vec2 offset = centre - r.texel, tent = max(1.0 - abs(offset), 0.0);
    float squared = dot(offset, offset), weight = max(reach * reach - squared, 0.0);
    // A wall that starts beside the receiver rises over its plane, but shades nothing.
    float wall = max(squared - 0.6, 0.0) * r.texel_rise;
    float rise = gn_rise(r, gn_map_height(centre), dot(r.slope, offset) + wall);
    float caster = rise > 0.0 ? 1.0 : 0.0;
    cover.count += caster;
    cover.rise += rise;
    cover.weight += caster * weight;
    cover.total += weight;
    cover.bilinear += caster * tent.x * tent.y;
    cover.moment += caster * weight * offset;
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

// Returns the share of the light that is blocked.
float gn_filter_narrow(gn_receiver r) {
    // A wider disc places a straight edge better, but rounds off the details in a penumbra.
    int rounds = GN_HAS(GN_FINE) && !gn_face_has(GN_SIZED) ? 8 : 3;
    float reach = rounds > 3 ? 3.2 : 2.1;
    // If the first four taps agree, no edge is near. A sharp one would pass between the nearest
    // four. A soft one takes a wider ring, in different rows and columns, and the middle too.
    int swap = gn_face_has(GN_SIZED) ? 1 : 0;
    float middle = gn_blocked(r, r.texel);
    vec2 corner = floor(r.texel + 0.5);
    gn_cover cover = gn_cover(0.0, 0.0, 0.0, 0.0, 0.0, vec2(0.0));
    // The uneven step keeps the loop rolled: llvmpipe runs every turn of one that is unrolled.
    for (int i = 0; i < rounds;
         i += i == 0 && cover.count == 4.0 * (swap == 1 ? middle : sign(cover.count)) ? rounds : 1) {
        vec2 tap = gn_narrow_taps[i < 2 ? i ^ swap : i];
        for (int turn = 0; turn < 4; turn++, tap = vec2(-tap.y, tap.x))
            gn_cover_tap(cover, r, corner + tap, reach);
    }
    return gn_steepen(cover, r, reach);
}
