// The default filter in all wider penumbrae. It walks out from the receiver along a few directions.
// Each stands for the rays to one radius of the light's disc, as a mask of rings of equal area. A
// caster that rises by h at a distance d hides the ring at d / (spread h), so one walk serves every
// ray of that radius, and casters at different heights combine as they would for a ray tracer.

const int gn_rings = 30;
const float gn_grid_blur = 0.6;   // texels: the least penumbra, which hides the grid
const float gn_middle_step = 0.4; // the length of the first step, in steps
const float gn_far_higher = 16.0; // times: two casters that are surely not one
// A map holds only the tops of casters. For their sides, each step of a sweep with few steps and
// no blur hides so many times its area.
const float gn_thickness = 1.25;

// Four radii, a quarter turn apart.
struct gn_radii {
    uvec4 hidden;    // a bit for each ring
    uvec4 last_edge; // the rings within the last step's far end
    vec4 last_rise;  // of the caster that it met; 0: none
};

// What all the steps of a sweep share.
struct gn_scale {
    float top;    // the rise for which the last step ends at the light's rim
    float lowest; // rise; a lower caster's penumbra would show the grid
    float dither;
};

uvec4 gn_rings_within(vec4 area, float dither) {
    return (uvec4(1u) << uvec4(min(ivec4(area + dither), gn_rings))) - 1u;
}

// All rings where there is a caster, and else none.
uvec4 gn_rings_if(vec4 rises) {
    return 0u - uvec4(greaterThan(rises, vec4(0.0)));
}

// `span` is the step's two ends, for the highest caster.
void gn_sweep_step(inout gn_radii radii, vec4 rises, vec2 span, gn_scale scale) {
    vec4 zoom = scale.top / max(rises, scale.lowest);
    zoom = clamp(zoom * zoom, 1.0, 1e6);
    span *= float(gn_rings);
    uvec4 inner = gn_rings_within(span.x * zoom, scale.dither);
    uvec4 outer = gn_rings_within(span.y * zoom, scale.dither);
    // Casters in successive steps are taken to join, whatever their heights.
    uvec4 joint = gn_rings_if(radii.last_rise) & (inner ^ radii.last_edge);
    radii = gn_radii(radii.hidden | (gn_rings_if(rises) & ((inner ^ outer) | joint)), outer, rises);
}

float gn_count_bits(uvec4 bits) {
    bits -= bits >> 1 & 0x55555555u;
    bits = (bits & 0x33333333u) + (bits >> 2 & 0x33333333u);
    bits = (bits + (bits >> 4)) & 0x0F0F0F0Fu;
    return float(int((bits.x + bits.y + bits.z + bits.w) * 0x01010101u >> 24));
}

// How finely a sweep looks.
struct gn_sweep {
    int crosses, steps; // a cross is four directions
    float crowding; // over 0, steps are shorter near the middle, where low casters have their say
    bool blurred;   // so each pixel may take other taps than its neighbours
    bool peeled;
};

// Where a step starts, as a share of the disc's area. A short one in the middle precedes step 0.
float gn_step_start(gn_sweep sweep, int step) {
    float share = (float(step) + gn_middle_step) * (1.0 / (float(sweep.steps) + gn_middle_step));
    return share * share * mix(1.0, share, sweep.crowding);
}

// Taps are not moved to their texels' centres, so the surface may be half a texel higher.
vec4 gn_surface_near(gn_receiver r, mat2x4 offsets) {
    return offsets * r.slope + 0.5 * (abs(r.slope.x) + abs(r.slope.y));
}

vec4 gn_upper_rises(gn_receiver r, mat2x4 offsets) {
    return gn_rises(r, gn_heights(gn_maps, r.texel, offsets), gn_surface_near(r, offsets));
}

vec4 gn_lower_rises(gn_receiver r, mat2x4 offsets) {
    vec4 heights = gn_heights(gn_layer_depths, r.texel + gn_peel_offset(r), offsets);
    return gn_rises(r, heights, gn_surface_near(r, offsets)) *
           gn_cascade_row(r.cascade, GN_ROW_PEEL).z;
}

// Takes step `index` in the upper layer, along the axes of `disc`. Returns the taps' offsets.
mat2x4 gn_step_outwards(inout gn_radii upper, gn_radii lower, gn_receiver r, mat2 disc, int index,
                        vec4 shifts, gn_sweep sweep, gn_scale scale) {
    vec2 span = vec2(gn_step_start(sweep, index), gn_step_start(sweep, index + 1));
    // With no blur to follow, taps keep to their steps' middles and spiral instead.
    float spiral = (fract(float(index) * 0.618034) - 0.5) * gn_tau / float(4 * sweep.crosses);
    vec2 bearing = sweep.blurred ? vec2(1.0, 0.0) : vec2(1.0 - 0.5 * spiral * spiral, spiral);
    vec4 distances = sqrt(span.x + (span.y - span.x) * (sweep.blurred ? shifts : vec4(0.5)));
    mat2x4 offsets =
        matrixCompMult(gn_cross(disc * gn_turn_to(bearing)), mat2x4(distances, distances));
    vec4 rises = gn_upper_rises(r, offsets);
    // A low caster that comes out from under a far higher one is no part of it.
    vec4 emerging = min(1.5 * lower.last_rise - rises, upper.last_rise - gn_far_higher * rises);
    if (sweep.peeled)
        upper.last_rise = mix(upper.last_rise, vec4(0.0), greaterThan(emerging, vec4(0.0)));
    if (!sweep.blurred && sweep.steps < 4) span.y *= gn_thickness;
    gn_sweep_step(upper, rises, span, scale);
    return offsets;
}

// How many rings are hidden along one cross. The lower layer gets one tap for two steps, but not
// in gn_shadow(), where llvmpipe takes the first turn for every pixel.
float gn_walk(gn_radii upper, gn_radii lower, gn_receiver r, mat2 disc, vec4 shifts, gn_sweep sweep,
              gn_scale scale) {
    int run = !GN_HAS(GN_FORWARD) && sweep.peeled ? 2 : 1;
    int first = 0;
    do {
        mat2x4 offsets = mat2x4(0.0);
        for (int i = 0; i < run; i++)
            offsets = gn_step_outwards(upper, lower, r, disc, first + i, shifts, sweep, scale);
        vec2 span = vec2(gn_step_start(sweep, first), gn_step_start(sweep, first + run));
        if (sweep.peeled) gn_sweep_step(lower, gn_lower_rises(r, offsets), span, scale);
    } while ((first += run) < gn_rolled(sweep.steps));
    return gn_count_bits(upper.hidden | lower.hidden);
}

// Returns the share of the light that is blocked.
// `highest` bounds the casters' rise. `noise` turns the directions, shifts the taps and dithers.
float gn_filter_sweep(gn_receiver r, float highest, vec3 noise, gn_sweep sweep) {
    vec2 texels = gn_penumbra_scale(r);
    float lowest = gn_grid_blur * inversesqrt(texels.x * texels.y);
    gn_scale scale = gn_scale(max(highest, lowest), lowest, sweep.blurred ? noise.z : 0.5);

    // Every direction starts with the middle step, which keeps a low caster's edge sharp.
    gn_radii upper = gn_radii(uvec4(0u), uvec4(0u), vec4(0.0)), lower = upper;
    mat2x4 middle = gn_quarter_turns(sweep.blurred ? noise.xy - 0.5 : vec2(0.0));
    vec2 middle_span = vec2(0.0, gn_step_start(sweep, 0));
    gn_sweep_step(upper, gn_upper_rises(r, middle).xxxx, middle_span, scale);
    if (sweep.peeled) gn_sweep_step(lower, gn_lower_rises(r, middle).xxxx, middle_span, scale);

    float sector = gn_tau / float(4 * sweep.crosses), hidden = 0.0, rings = 0.0;
    mat2 disc = r.spread * scale.top * gn_turn_to(gn_direction(noise.x * sector));
    vec4 shifts = noise.y + 0.618034 * vec4(0.0, 1.0, 2.0, 3.0);
    // Where the first cross is all free or all hidden, the others would add a faint rim at most.
    bool may_stop = !sweep.blurred && !GN_HAS(GN_FINE | GN_FORWARD);
    int crosses = 0;
    do {
        hidden += gn_walk(upper, lower, r, disc, fract(shifts), sweep, scale);
        rings += float(4 * gn_rings);
        disc *= gn_turn_to(gn_direction(sector));
        shifts += 4.0 * 0.618034;
        crosses += may_stop && (hidden == 0.0 || hidden == rings) ? sweep.crosses : 1;
    } while (crosses < gn_rolled(sweep.crosses));
    return hidden / rings;
}
