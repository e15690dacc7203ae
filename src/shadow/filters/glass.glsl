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

// `offsets` are in the map's texels, and the result counts from the near layer's corner.
mat2x4 gn_glass_texels(gn_glass glass, mat2x4 offsets) {
    return mat2x4(clamp(glass.texel.x + offsets[0] * glass.per_map.x, glass.slot.x, glass.slot.z),
                  clamp(glass.texel.y + offsets[1] * glass.per_map.y, glass.slot.y, glass.slot.w));
}

// An opaque receiver is in neither layer, and needs little bias. gn_shadow() also shades the glass
// itself, which changes more across a layer's big texels than across the map's.
vec4 gn_glass_rises(gn_receiver r, gn_glass glass, vec4 heights, mat2x4 offsets) {
    vec4 surface = offsets * r.slope + 0.5 * dot(abs(r.slope), 1.0 / glass.per_map);
    vec4 least = GN_HAS(GN_FORWARD) ? max(surface, 0.0) + r.margin : vec4(0.5 * r.grain);
    vec4 lowest = glass.slot.z > 0.0 && r.on_map ? max(r.height + least, 0.0) : vec4(1e30);
    return mix(vec4(0.0), heights - r.height, greaterThan(heights, lowest));
}

float gn_near_glass_rise(gn_receiver r, gn_glass glass, vec2 offset) {
    mat2x4 offsets = gn_quarter_turns(offset);
    vec4 heights = gn_heights(gn_layer_depths, vec2(0.0), gn_glass_texels(glass, offsets));
    return gn_glass_rises(r, glass, heights, offsets).x;
}

vec4 gn_layer_colour(vec2 texel) {
    return textureLod(gn_layer_colours, texel * (1.0 / vec2(textureSize(gn_layer_depths, 0))), 0.0);
}

// Alpha is 0 where something opaque hides glass: the light that gets by it went elsewhere.
vec4 gn_weighed_colour(vec4 tap) {
    return vec4(tap.rgb, 1.0) * (tap.a + 0.01);
}

// The mean colour of a disc in a layer: its middle, then ring by ring from its rim.
vec3 gn_glass_colour(gn_glass glass, mat2 disc, vec2 to_layer) {
    const int rings = GN_HAS(GN_FINE) ? 4 : GN_HAS(GN_COARSE) ? 1 : 2;
    const float middles = rings > 1 ? 1.0 : 0.0;
    vec4 middle = gn_layer_colour(clamp(glass.texel, glass.slot.xy, glass.slot.zw) + to_layer);
    vec4 sum = middles * gn_weighed_colour(middle);
    disc *= gn_turn_to(gn_direction(0.3));
    int ring = 0;
    do {
        float radius = sqrt(1.0 - (4.0 * float(ring) + 2.0) / (float(4 * rings) + middles));
        mat2x4 texels = gn_glass_texels(glass, gn_cross(disc * radius));
        vec4 change = vec4(0.0);
        for (int i = 0; i < 4; i++) {
            vec4 tap = gn_layer_colour(vec2(texels[0][i], texels[1][i]) + to_layer);
            sum += gn_weighed_colour(tap);
            change += abs(tap - middle);
        }
        // If the rim is like the middle, what lies between them is taken to be so too.
        ring += !GN_HAS(GN_FINE) && gn_sum(change) < 0.04 ? rings : 1;
        disc *= gn_turn_to(gn_direction(gn_golden_angle));
    } while (ring < gn_rolled(rings));
    return sum.rgb / sum.a;
}

// The light let through. `highest` bounds the rise of the glass.
vec3 gn_filter_glass(gn_receiver r, float highest) {
    gn_glass glass = gn_find_glass(r);
    vec2 to_far = vec2(0.0, glass.slot.w - glass.slot.y + 1.0);
    // The middle, then three on the rim.
    mat2x4 offsets =
        mat2x4(0.0, -0.5, 1.0, -0.5, 0.0, -0.866, 0.0, 0.866) * transpose(r.spread * highest);
    mat2x4 texels = gn_glass_texels(glass, offsets);
    vec4 near = gn_heights(gn_layer_depths, vec2(0.0), texels);
    vec4 far = gn_heights(gn_layer_depths, to_far, texels);
    vec4 near_rises = gn_glass_rises(r, glass, near, offsets);
    vec4 far_rises =
        mix(near_rises, gn_glass_rises(r, glass, far, offsets), lessThan(far, vec4(1.0)));
    vec4 seen = sign(near), over = sign(near_rises), far_over = sign(far_rises);
    float above = gn_sum(over), beneath = dot(seen - over, vec4(3.0, vec3(0.3)));
    float rise = 0.5 * gn_sum(near_rises + mix(near_rises, far_rises, far_over)) / max(above, 1.0);
    bool under_all = dot(seen, 1.0 - far_over) == 0.0;
    vec3 through =
        gn_glass_colour(glass, r.spread * min(rise, r.headroom), under_all ? to_far : vec2(0.0));
    return above > beneath ? through : vec3(1.0);
}
