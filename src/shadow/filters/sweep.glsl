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

struct gn_radius {
    uint hidden;     // a bit for each ring
    uint last_edge;  // the rings within the last step's far end
    float last_rise; // of the caster that it met; 0: none
};

// What all the steps of a sweep share.
struct gn_scale {
    float top;    // the rise for which the last step ends at the light's rim
    float lowest; // rise; a lower caster's penumbra would show the grid
    float dither;
};

uint gn_rings_within(float area, float dither) {
    return (1u << uint(min(int(area + dither), gn_rings))) - 1u;
}

// `span` is the step's two ends, for the highest caster.
void gn_sweep_step(inout gn_radius radius, float rise, vec2 span, gn_scale scale) {
    float zoom = scale.top / max(rise, scale.lowest);
    span *= float(gn_rings) * clamp(zoom * zoom, 1.0, 1e6);
    uint inner = gn_rings_within(span.x, scale.dither),
         outer = gn_rings_within(span.y, scale.dither);
    // Casters in successive steps are taken to join, whatever their heights.
    uint joint = radius.last_rise > 0.0 ? inner ^ radius.last_edge : 0u;
    radius.hidden |= rise > 0.0 ? (inner ^ outer) | joint : 0u;
    radius.last_edge = outer;
    radius.last_rise = rise;
}

float gn_count_bits(uint bits) {
    bits -= bits >> 1 & 0x55555555u;
    bits = (bits & 0x33333333u) + (bits >> 2 & 0x33333333u);
    return float(int(((bits + (bits >> 4)) & 0x0F0F0F0Fu) * 0x01010101u >> 24));
}

// How finely a sweep looks.
struct gn_sweep {
    int directions, steps;
    float crowding; // over 0, steps are shorter near the middle, where low casters have their say
    bool blurred;   // so each pixel may take other taps than its neighbours
    bool peeled;
};

// Where a step starts, as a share of the disc's area. A short one in the middle precedes step 0.
float gn_step_start(gn_sweep sweep, int step) {
    float share = (float(step) + gn_middle_step) * (1.0 / (float(sweep.steps) + gn_middle_step));
    return share * share * mix(1.0, share, sweep.crowding);
}

float gn_upper_rise(gn_receiver r, vec2 offset) {
    return gn_rise(r, gn_map_height(r.texel + offset), dot(r.slope, offset));
}

float gn_lower_rise(gn_receiver r, vec2 offset) {
    return gn_rise(r, gn_layer_height(r.texel + offset + gn_peel_offset(r)), dot(r.slope, offset));
}

// Takes step `index` in the upper layer, along the first axis of `disc`. Returns the tap's offset.
vec2 gn_step_outwards(inout gn_radius upper, gn_radius lower, gn_receiver r, mat2 disc, int index,
                      float shift, gn_sweep sweep, gn_scale scale) {
    vec2 span = vec2(gn_step_start(sweep, index), gn_step_start(sweep, index + 1));
    // With no blur to follow, taps keep to their steps' middles and spiral instead.
    float spiral = (fract(float(index) * 0.618034) - 0.5) * gn_tau / float(sweep.directions);
    float angle = sweep.blurred ? 0.0 : spiral;
    float distance = sqrt(mix(span.x, span.y, sweep.blurred ? shift : 0.5));
    vec2 offset = disc * vec2(1.0 - 0.5 * angle * angle, angle) * distance;
    float rise = gn_upper_rise(r, offset);
    // A low caster that comes out from under a far higher one is no part of it.
    if (sweep.peeled && rise < 1.5 * lower.last_rise && gn_far_higher * rise < upper.last_rise)
        upper.last_rise = 0.0;
    if (!sweep.blurred && sweep.steps < 4) span.y *= gn_thickness;
    gn_sweep_step(upper, rise, span, scale);
    return offset;
}

// The rings that are hidden along one direction. The lower layer gets one tap for two steps.
uint gn_walk(gn_radius upper, gn_radius lower, gn_receiver r, mat2 disc, float shift,
             gn_sweep sweep, gn_scale scale) {
    int run = sweep.steps % 2 == 0 ? 2 : 1;
    for (int first = 0; first < gn_rolled(sweep.steps); first += run) {
        vec2 offset = vec2(0.0);
        for (int i = 0; i < run; i++)
            offset = gn_step_outwards(upper, lower, r, disc, first + i, shift, sweep, scale);
        vec2 span = vec2(gn_step_start(sweep, first), gn_step_start(sweep, first + run));
        if (sweep.peeled) gn_sweep_step(lower, gn_lower_rise(r, offset), span, scale);
    }
    return upper.hidden | lower.hidden;
}

// Returns the share of the light that is blocked.
// `highest` bounds the casters' rise. `noise` turns the directions, shifts the taps and dithers.
float gn_filter_sweep(gn_receiver r, float highest, vec3 noise, gn_sweep sweep) {
    // Taps are not moved to their texels' centres, so the surface may be half a texel off.
    r.margin += 0.5 * (abs(r.slope.x) + abs(r.slope.y));
    vec2 texels = gn_penumbra_scale(r);
    float lowest = gn_grid_blur * inversesqrt(texels.x * texels.y);
    gn_scale scale = gn_scale(max(highest, lowest), lowest, sweep.blurred ? noise.z : 0.5);

    // Every direction starts with the middle step, which keeps a low caster's edge sharp.
    gn_radius upper = gn_radius(0u, 0u, 0.0), lower = upper;
    vec2 middle = sweep.blurred ? noise.xy - 0.5 : vec2(0.0);
    vec2 middle_span = vec2(0.0, gn_step_start(sweep, 0));
    gn_sweep_step(upper, gn_upper_rise(r, middle), middle_span, scale);
    if (sweep.peeled) gn_sweep_step(lower, gn_lower_rise(r, middle), middle_span, scale);

    float sector = gn_tau / float(sweep.directions), hidden = 0.0, shift = noise.y;
    mat2 disc = r.spread * scale.top * gn_turn_to(gn_direction(noise.x * sector));
    // Half the directions go once round. If a sweep with no blur finds them all free, or all
    // hidden, it leaves out those between.
    int half_way = sweep.blurred ? -1 : sweep.directions / 2, d = 0;
    while (d < gn_rolled(sweep.directions)) {
        hidden += gn_count_bits(gn_walk(upper, lower, r, disc, shift, sweep, scale));
        d++;
        if (d == half_way && (hidden == 0.0 || hidden == float(gn_rings * d))) break;
        disc *= gn_turn_to(sweep.blurred || d == half_way ? gn_direction(sector) : gn_direction(2.0 * sector));
        shift = fract(shift + 0.618034);
    }
    return hidden / (float(gn_rings) * float(d));
}
