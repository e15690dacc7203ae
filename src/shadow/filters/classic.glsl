// The textbook filters. Each returns the share of the light that is blocked.

const float gn_vogel_radius = 2.5; // texels

float gn_filter_hard(gn_receiver r) {
    return gn_blocked(r, r.texel);
}

float gn_filter_bilinear(gn_receiver r) {
    vec2 corner = floor(r.texel - 0.5) + 0.5, share = r.texel - corner;
    return mix(mix(gn_blocked(r, corner), gn_blocked(r, corner + vec2(1.0, 0.0)), share.x),
               mix(gn_blocked(r, corner + vec2(0.0, 1.0)), gn_blocked(r, corner + 1.0), share.x),
               share.y);
}

// `disc` takes the unit disc to texels.
float gn_filter_disc(gn_receiver r, mat2 disc, const int taps) {
    float blocked = 0.0;
    for (int i = 0; i < taps; i++) blocked += gn_blocked(r, r.texel + disc * gn_disc_tap(i, taps));
    return blocked / float(taps);
}

float gn_filter_vogel(gn_receiver r) {
    return gn_filter_disc(r, mat2(gn_vogel_radius), 12);
}

// Percentage-closer soft shadows (Fernando, 2005): the mean rise of the blockers sizes the disc.
float gn_filter_pcss(gn_receiver r, float highest, float noise) {
    mat2 disc = r.spread * gn_turn_to(gn_direction(noise * gn_tau));
    float sum = gn_caster_rise(r, r.texel), count = sum > 0.0 ? 1.0 : 0.0;
    for (int i = 0; i < 12; i++) {
        float rise = gn_caster_rise(r, r.texel + disc * gn_disc_tap(i, 12) * highest);
        sum += rise;
        count += rise > 0.0 ? 1.0 : 0.0;
    }
    float rise = min(sum / max(count, 1.0), r.headroom);
    return gn_filter_disc(r, disc * rise + mat2(gn_turn_to(gn_direction(noise * gn_tau))) * 0.7, 24);
}
