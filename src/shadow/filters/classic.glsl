// The textbook filters. Each returns the share of the light that is blocked.

const float gn_vogel_radius = 2.0; // texels

float gn_filter_hard(gn_receiver r) {
    return gn_blocked(r, r.texel);
}

// `disc` takes the unit disc to texels. Returns the casters' count and the sum of their rises.
vec2 gn_sample_disc(gn_receiver r, mat2 disc, int taps) {
    vec2 sums = vec2(0.0), bearing = vec2(1.0, 0.0);
    int i = 0;
    do {
        float rise = gn_caster_rise(r, r.texel + disc * gn_disc_tap(bearing, i, taps));
        sums += vec2(rise > 0.0 ? 1.0 : 0.0, rise);
    } while (++i < gn_rolled(taps));
    return sums;
}

float gn_filter_vogel(gn_receiver r) {
    r.margin += 0.3 * r.texel_rise;
    gn_doubt_slope(r); // the surface may curve within the disc
    return gn_sample_disc(r, mat2(gn_vogel_radius), 12).x / 12.0;
}

// Percentage-closer soft shadows (Fernando, 2005): the mean rise of the blockers sizes the disc.
float gn_filter_pcss(gn_receiver r, float highest, float noise) {
    gn_doubt_slope(r);
    mat2 turn = gn_turn_to(gn_direction(noise * gn_tau));
    vec2 blockers = gn_sample_disc(r, r.spread * turn * highest, 12);
    float rise = min(blockers.y / max(blockers.x, 1.0), r.headroom);
    return gn_sample_disc(r, (r.spread * rise + mat2(0.7)) * turn, 24).x / 24.0;
}
