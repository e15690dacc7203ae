// Coloured shadows. Two layers lie one above the other in the layers' atlas: the nearest glass with
// its own colour, then the farthest glass over the map's surface with the product of them all.

uniform mediump sampler2D gn_layer_colours;

struct gn_glass {
    vec2 texel;   // in the near layer
    vec4 slot;    // least and greatest texel
    vec2 per_map; // its texels in one of the map's
};

gn_glass gn_find_glass(gn_receiver r) {
    vec4 to_glass = gn_cascade_row(r.cascade, GN_ROW_TO_GLASS);
    return gn_glass(r.point.xy * to_glass.xy + to_glass.zw,
                    gn_cascade_row(r.cascade, GN_ROW_GLASS_SLOT),
                    to_glass.xy / gn_cascade_row(r.cascade, GN_ROW_TO_TEXEL).xy);
}

// `offset` is in the map's texels.
vec2 gn_glass_texel(gn_glass glass, vec2 offset) {
    return clamp(glass.texel + offset * glass.per_map, glass.slot.xy, glass.slot.zw);
}

// An opaque receiver is in neither layer, and needs little bias. gn_shadow() also shades the glass
// itself, which changes more across a layer's big texels than across the map's.
float gn_glass_rise(gn_receiver r, gn_glass glass, float height, vec2 offset) {
    float surface = dot(r.slope, offset) + 0.5 * dot(abs(r.slope), 1.0 / glass.per_map);
    float rise = height - r.height,
          least = GN_HAS(GN_FORWARD) ? max(surface, 0.0) + r.margin : 0.5 * r.grain;
    return glass.slot.z > 0.0 && height > 0.0 && r.on_map && rise > least ? rise : 0.0;
}

float gn_near_glass_rise(gn_receiver r, gn_glass glass, vec2 offset) {
    return gn_glass_rise(r, glass, gn_layer_height(gn_glass_texel(glass, offset)), offset);
}

// The light let through. `highest` bounds the rise of the glass.
vec3 gn_filter_glass(gn_receiver r, float highest) {
    gn_glass glass = gn_find_glass(r);
    vec2 to_far = vec2(0.0, glass.slot.w - glass.slot.y + 1.0);
    float sum = 0.0, above = 0.0, beneath = 0.0;
    bool under_all = true;
    vec2 bearing = vec2(1.0, 0.0);
    int i = 0;
    do { // the middle, then three on the rim
        bearing = gn_turn_to(gn_direction(gn_tau / 3.0)) * bearing;
        vec2 offset = r.spread * bearing * (i == 0 ? 0.0 : highest);
        vec2 texel = gn_glass_texel(glass, offset);
        float near = gn_layer_height(texel), far = gn_layer_height(texel + to_far);
        float near_rise = gn_glass_rise(r, glass, near, offset);
        float far_rise = far < 1.0 ? gn_glass_rise(r, glass, far, offset) : near_rise;
        sum += near_rise + (far_rise > 0.0 ? far_rise : near_rise);
        above += near_rise > 0.0 ? 1.0 : 0.0;
        beneath += near > 0.0 && near_rise == 0.0 ? (i == 0 ? 3.0 : 0.3) : 0.0;
        under_all = under_all && (near == 0.0 || far_rise > 0.0);
    } while (++i < gn_rolled(4));
    mat2 disc = r.spread * min(0.5 * sum / max(above, 1.0), r.headroom);
    vec4 through = vec4(0.0);
    const int taps = GN_HAS(GN_FINE) ? 16 : GN_HAS(GN_COARSE) ? 4 : 7;
    i = 0;
    do {
        vec2 texel = gn_glass_texel(glass, disc * gn_disc_tap(bearing, i, taps));
        texel += under_all ? to_far : vec2(0.0);
        vec4 tap = textureLod(gn_layer_colours, gn_layer_place(texel), 0.0);
        // Alpha is 0 where something opaque hides glass: the light that gets by it went elsewhere.
        through += vec4(tap.rgb, 1.0) * (tap.a + 0.01);
    } while (++i < gn_rolled(taps));
    return above > beneath ? through.rgb / through.a : vec3(1.0);
}
