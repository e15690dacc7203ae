// The default filter. Both functions return the share of the light that is blocked.
#ifndef T_RK
#define T_RK 1.2
#endif
#ifndef T_R0
#define T_R0 0.36
#endif
#ifndef T_POW
#define T_POW 1.5
#endif
#ifndef T_RMIN
#define T_RMIN 0.6
#endif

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
    // A radius of 0.6 texels more, in quadrature, hides the grid as a bilinear filter would.
    vec2 radius = gn_penumbra_scale(r) * (sum / count);
    vec2 per_texel = 0.5 * inversesqrt(T_RK * radius * radius + T_R0);
    vec2 before = smoothstep(0.0, 1.0, (middle - 0.5 - r.texel) * per_texel + 0.5);
    vec2 through = smoothstep(0.0, 1.0, (middle + 0.5 - r.texel) * per_texel + 0.5);
    vec3 across = vec3(before.x, through.x - before.x, 1.0 - through.x);
    vec3 up = vec3(before.y, through.y - before.y, 1.0 - through.y);
    return dot(up, vec3(dot(rows[0], across), dot(rows[1], across), dot(rows[2], across)));
}

// The sweep walks out from the receiver along a few directions. Each direction stands for the rays
// to one radius of the light's disc, as a mask of 30 rings of equal area. A caster that rises by h
// at a distance d hides the ring at d / (spread h), so one walk serves every ray of that radius,
// and casters at different heights combine as they would for a ray tracer.
struct gn_radius {
    uint hidden;    // a bit for each ring
    uint last_edge; // the rings within the last step's far end, if that step met a caster
    bool in_caster;
};

uint gn_rings_within(float area, float dither) {
    return (1u << uint(int(min(area + dither, 30.0)))) - 1u;
}

// `span` is the step's two ends, squared; `to_area` takes those to rings for this caster.
void gn_sweep_step(inout gn_radius radius, bool caster, vec2 span, float to_area, float dither) {
    uint inner = gn_rings_within(span.x * to_area, dither);
    uint outer = gn_rings_within(span.y * to_area, dither);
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

// `highest` bounds the casters' rise. `noise` turns the directions, shifts the taps and dithers.
float gn_filter_sweep(gn_receiver r, float highest, vec3 noise, const int directions,
                      const int steps, const bool peeled) {
    // Taps are not moved to their texels' centres, so the surface may be half a texel off.
    r.margin += 0.5 * (abs(r.slope.x) + abs(r.slope.y));
    vec2 to_peeled = gn_peel_offset(r);
    vec2 direction = gn_direction(noise.x * gn_tau / float(directions));
    float hidden = 0.0, shift = noise.y;
    for (int d = 0; d < directions; d++) {
        vec2 ray = r.spread * direction;
        float per_length = inversesqrt(dot(ray, ray)), lowest = T_RMIN * per_length;
        float top = max(highest, lowest), climb = dot(r.slope, ray) * top;
        ray *= top;
        gn_radius upper = gn_radius(0u, 0u, false), lower = upper;
        for (int i = 0; i < steps; i++) {
            // Steps are shorter near the middle, where low casters have all of their penumbra.
            vec2 span = pow(vec2(i, i + 1) / float(steps), vec2(T_POW));
            float along = mix(span.x, span.y, shift);
            vec2 texel = r.texel + ray * along;
            float rise = gn_rise(r, gn_map_height(texel), climb * along);
            float zoom = top / clamp(rise, lowest, top);
            gn_sweep_step(upper, rise > 0.0, span * span * 30.0, zoom * zoom, noise.z);
            if (!peeled) continue;
            rise = gn_rise(r, gn_layer_height(texel + to_peeled), climb * along);
            zoom = top / clamp(rise, lowest, top);
            gn_sweep_step(lower, rise > 0.0, span * span * 30.0, zoom * zoom, noise.z);
        }
        hidden += gn_count_bits(upper.hidden | lower.hidden);
        direction = gn_turn_to(gn_direction(gn_tau / float(directions))) * direction;
        shift = fract(shift + 0.618034);
    }
    return hidden / (30.0 * float(directions));
}
