// Filters the tiles of one kind for one light, and adds the light that each pixel loses. Or it
// finishes them: it takes in the other lights' losses, and draws the mask.

flat in vec4 tile;
// Unless each light has a channel, alpha is the share of the pixel's light that has noise in it.
out vec4 loss;

const int kind = GN_KIND;

// Nine patterns, so that any 3x3 pixels hold them all and the blur leaves no grain.
vec3 pixel_noise() {
    vec2 pixel = floor(gl_FragCoord.xy), phase = pixel - 3.0 * floor((pixel + 0.5) / 3.0);
    float skewed = phase.x + 2.0 * phase.y;
    float pattern = 3.0 * (skewed - 3.0 * floor((skewed + 0.5) / 3.0)) + phase.y;
    return fract(vec3((pattern + 0.5) / 9.0, (4.0 * pattern + 0.5) / 9.0, 0.618 * pattern + 0.3));
}

// Whether the map shows the receiver's own plane, uphill or downhill of it, as for a thin sheet.
bool map_has_plane(gn_receiver r) {
    vec2 step = 2.0 * normalize(r.slope + 1e-30);
    float least = 1e30;
    for (int side = -1; side <= 1; side += 2) {
        vec2 centre = gn_texel_near(r, r.texel + float(side) * step);
        least = min(least, abs(gn_map_height(centre) - r.height - dot(r.slope, centre - r.texel)));
    }
    return least < 0.5 * r.margin;
}

// A leaf may show a plane along one axis only, which will do if it is well turned away. A lit face
// a pixel wide takes its neighbour's slope, which high quality checks where the map is fine enough.
bool surely_away(surface s, gn_receiver r) {
    bool leaf = s.straight && r.stretch < 4.0 && r.facing < -0.6;
    // At low quality every crease counts as a bend, and would be drawn in light.
    if (GN_HAS(GN_COARSE)) return leaf || (r.away && !s.sliver);
    return (leaf || clearly_away(s, r)) &&
           (!GN_HAS(GN_FINE) || s.inside || r.texel_rise > 0.4 * r.grain || map_has_plane(r));
}

void main() {
    surface s = surface_at(own_pixel());
    gn_receiver r = receive(s);
    if (!s.flat_enough) gn_doubt_slope(r);
    // A slope taken across an outline would make a bias that no caster could clear.
    if (s.sliver && r.stretch > 4.0) gn_forget_slope(r, 2.0);
    bool away = surely_away(s, r);
    if (away) r.on_map = false; // so that its filter's loops end at once
    vec3 lost =
        vec3(gn_filter(r, technique, kind, decode_rise(tile.y) * r.rise_unit, pixel_noise()));
    if (GN_HAS(GN_GLASS) && tile.z > 0.0)
        lost = 1.0 - (1.0 - lost) *
                         gn_filter_glass(r, min(decode_rise(tile.z) * r.rise_unit, r.headroom));
    if (away) lost = vec3(1.0);
    bool weighs_early = GN_HAS(GN_WEIGHTED) && !GN_HAS(GN_FINISHES); // so gn_input is the totals
    vec3 share = weighs_early ? share_of_light(s, gn_input) : vec3(1.0);
    float noise = kind >= GN_TILE_WIDE ? max(share.r, max(share.g, share.b)) : 0.0;
    vec4 channels = gn_row(GN_ROW_CHANNELS);
    loss = GN_HAS(GN_CHANNELED) ? lost.r * channels : vec4(lost * share, noise) * channels.x;
    // The light reaches all the probes of a dark tile, so it is spared that test.
    if (!is_shaded(s.position.z) || (kind > GN_TILE_DARK && !r.reached)) loss = vec4(0.0);
    if (GN_HAS(GN_FINISHES)) loss = mask_of(s, loss + loss_at(s.position.xy));
}
