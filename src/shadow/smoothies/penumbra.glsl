// Reads the penumbra layer that band.frag.glsl draws.

// The share of the light that is blocked, by the edge that the layer holds near a texel.
float gn_smoothie_tap(gn_receiver r, vec2 texel) {
    float caster = gn_caster_rise(r, texel);
    bool inner = caster > 0.0;
    vec2 centre = vec2(2.0 * floor(texel.x * 0.5) + (inner ? 1.5 : 0.5), floor(texel.y) + 0.5);
    vec4 code =
        floor(texelFetch(gn_layer_colours, ivec2(centre + gn_peel_offset(r)), 0) * 255.0 + 0.5);
    vec2 normal = -gn_direction(code.x * (gn_tau / 255.0));
    float distance = code.y * code.y * (GN_BAND_WIDEST / 65025.0) - GN_BAND_LIP;
    vec2 foot = centre + normal * (inner ? distance : -distance);
    float height = (code.z * 256.0 + code.w) / 65535.0;

    // An edge of the receiver's own surface does not rise over it, so casters get no dark outline.
    float rise = height > 0.0 ? gn_rise(r, height, dot(r.slope, foot - r.texel)) : 0.0;
    // The light past an inner edge may fall on something that is above this receiver. In a
    // concave corner, it gets past on one side only.
    float clear = GN_BAND_BEYOND + 0.02 * distance;
    vec2 beyond = foot + normal * clear, aside = vec2(normal.y, -normal.x) * clear;
    bool open = min(gn_caster_rise(r, beyond - aside), gn_caster_rise(r, beyond + aside)) == 0.0;
    if (rise == 0.0 || (inner && !open)) return inner ? 1.0 : 0.0;
    float radius = length(normal * r.spread) * min(inner ? min(rise, caster) : rise, r.headroom);
    float across = clamp(dot(texel - foot, normal) / max(radius, 0.3), -1.0, 1.0);
    return 0.5 - across * (0.65 - 0.15 * across * across); // the part of a disc behind an edge
}

// A disc one texel wide blends the edges where they meet, and softens the casters that have none.
float gn_filter_smoothies(gn_receiver r) {
    const int taps = GN_HAS(GN_COARSE) ? 3 : GN_HAS(GN_FINE) ? 6 : 4;
    float blocked = 0.0;
    vec2 bearing = vec2(1.0, 0.0);
    int i = 0;
    do {
        blocked += gn_smoothie_tap(r, r.texel + 0.5 * gn_disc_tap(bearing, i, taps));
    } while (++i < gn_rolled(taps));
    return blocked / float(taps);
}
