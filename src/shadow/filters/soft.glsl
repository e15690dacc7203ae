// The default filter. Both functions return the share of the light that is blocked.

// Texels. A penumbra is made at least so wide, which hides the grid as a bilinear filter would.
const float gn_grid_blur = 0.6;
const int gn_rings = 30;

// For penumbrae of about a texel: 3x3 texels, each weighed by the part of the disc that it covers.
float gn_filter_narrow(gn_receiver r) {
    vec2 middle = floor(r.texel) + 0.5;
    vec3 rows[3];
    float sum = 0.0, count = 1e-6;
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 3; x++) {
            vec2 centre = middle + vec2(x - 1, y - 1);
            float rise = gn_rise(r, gn_map_height(centre), dot(r.slope, centre - r.texel));
            rows[y][x] = rise > 0.0 ? 1.0 : 0.0;
            sum += rise;
            count += rows[y][x];
        }
    }
    vec2 radius = gn_penumbra_scale(r) * (sum / count);
    vec2 per_texel = 0.5 * inversesqrt(1.2 * radius * radius + gn_grid_blur * gn_grid_blur);
    vec2 before = smoothstep(0.0, 1.0, (middle - 0.5 - r.texel) * per_texel + 0.5);
    vec2 through = smoothstep(0.0, 1.0, (middle + 0.5 - r.texel) * per_texel + 0.5);
    vec3 across = vec3(before.x, through.x - before.x, 1.0 - through.x);
    vec3 up = vec3(before.y, through.y - before.y, 1.0 - through.y);
    return dot(up, vec3(dot(rows[0], across), dot(rows[1], across), dot(rows[2], across)));
}

// The sweep walks out from the receiver along a few directions. Each direction stands for the rays
// to one radius of the light's disc, as a mask of rings of equal area. A caster that rises by h
// at a distance d hides the ring at d / (spread h), so one walk serves every ray of that radius,
// and casters at different heights combine as they would for a ray tracer.
struct gn_radius {
    uint hidden;    // a bit for each ring
    uint last_edge; // the rings within the last step's far end, if that step met a caster
    bool in_caster;
};

uint gn_rings_within(float area, float dither) {
    return (1u << uint(min(int(area + dither), gn_rings))) - 1u;
}

// `span` is the step's two ends, for the highest caster; `zoom` is how many times lower
// this one is.
void gn_sweep_step(inout gn_radius radius, float rise, vec2 span, float zoom, float dither) {
    bool caster = rise > 0.0;
    span *= float(gn_rings) * clamp(zoom * zoom, 1.0, 1e6);
    uint inner = gn_rings_within(span.x, dither), outer = gn_rings_within(span.y, dither);
    // Casters in successive steps are taken to join, whatever their heights.
    uint joint = radius.in_caster ? inner ^ radius.last_edge : 0u;
    radius.hidden |= caster ? (inner ^ outer) | joint : 0u;
    radius.last_edge = outer;
    radius.in_caster = caster;
}

float gn_count_bits(uint bits) {
    bits -= bits >> 1 & 0x55555555u;
    bits = (bits & 0x33333333u) + (bits >> 2 & 0x33333333u);
    return float(int(((bits + (bits >> 4)) & 0x0F0F0F0Fu) * 0x01010101u >> 24));
}

// How finely a sweep looks.
struct gn_sweep {
    int directions, steps;
    float crowding; // over 1, steps are shorter near the middle, where low casters have their say
    bool blurred;   // so each pixel may take other taps than its neighbours
    bool peeled;
};

// The ends of some steps, as shares of the disc's area.
vec2 gn_sweep_span(gn_sweep sweep, int first, int end) {
    return pow(vec2(first, end) / float(sweep.steps), vec2(2.0 * sweep.crowding));
}

// `highest` bounds the casters' rise. `noise` turns the directions, shifts the taps and dithers.
float gn_filter_sweep(gn_receiver r, float highest, vec3 noise, gn_sweep sweep) {
    // Taps are not moved to their texels' centres, so the surface may be half a texel off.
    r.margin += 0.5 * (abs(r.slope.x) + abs(r.slope.y));
    vec2 to_peeled = gn_peel_offset(r), scale = gn_penumbra_scale(r);
    float sector = gn_tau / float(sweep.directions);
    float lowest = gn_grid_blur * inversesqrt(scale.x * scale.y), top = max(highest, lowest);
    mat2 disc = r.spread * top * gn_turn_to(gn_direction(noise.x * sector));
    float hidden = 0.0, shift = noise.y, dither = sweep.blurred ? noise.z : 0.5;
    for (int d = 0; d < gn_rolled(sweep.directions); d++) {
        gn_radius upper = gn_radius(0u, 0u, false), lower = upper;
        for (int i = 0; i < sweep.steps; i++) {
            // With no blur to follow, taps keep to their steps' middles and spiral instead.
            vec2 span = gn_sweep_span(sweep, i, i + 1);
            vec2 bearing =
                gn_direction(sweep.blurred ? 0.0 : (fract(float(i) * 0.618034) - 0.5) * sector);
            vec2 offset = disc * bearing * sqrt(mix(span.x, span.y, sweep.blurred ? shift : 0.5));
            float surface = dot(r.slope, offset),
                  rise = gn_rise(r, gn_map_height(r.texel + offset), surface);
            gn_sweep_step(upper, rise, span, top / max(rise, lowest), dither);
            // What is hidden matters less, and gets one tap for two steps.
            if ((i & 1) == 0 || !sweep.peeled) continue;
            rise = gn_rise(r, gn_layer_height(r.texel + offset + to_peeled), surface);
            gn_sweep_step(lower, rise, gn_sweep_span(sweep, i - 1, i + 1), top / max(rise, lowest),
                          dither);
        }
        hidden += gn_count_bits(upper.hidden | lower.hidden);
        disc *= gn_turn_to(gn_direction(sector));
        shift = fract(shift + 0.618034);
    }
    return hidden / (float(gn_rings) * float(sweep.directions));
}
