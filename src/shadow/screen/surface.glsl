// The host's depth, read as surfaces. Pixels count from the viewport's corner, and depth is the
// nearness of geometry/camera.h.
#define SURFACE_TAPS (GN_HAS(GN_COARSE) ? 1 : 2) // on each side of a pixel that is filtered

uniform highp sampler2D gn_source; // it repeats, so that the screen's edge looks like an outline
uniform vec4 source_viewport;      // x, y, width, height
uniform vec4 source_nearness;      // (x v + y) / (z v + w) of a linear depth v
uniform vec4 source_limits; // error of a stored value; nearness up to which nothing is shaded;
                            // pixels from a depth's sample to its pixel's centre

// A uniform, or the row of the varyings in which carry.vert.glsl has put it.
#if GN_HAS(GN_CARRIED)
flat in vec4 carried[GN_CARRIED_ROWS];
#define CARRIED(row, value) carried[row]
#else
#define CARRIED(row, value) value
#endif

vec4 depth_limits() {
    return CARRIED(GN_CARRIED_LIMITS, source_limits);
}

struct surface {
    vec3 position;    // pixel and nearness
    vec2 slope;       // nearness per pixel
    float error;      // of the nearness
    bool flat_enough; // for its slope to be trusted
    bool straight;    // along one axis at least
    bool sliver;      // too thin to show its slope along one of them
};

float nearness_at(vec2 pixel) {
    if (GN_HAS(GN_OFFSET_VIEWPORT)) pixel += source_viewport.xy;
    vec4 stored = textureLod(gn_source, pixel * (1.0 / vec2(textureSize(gn_source, 0))), 0.0);
    if (!GN_HAS(GN_LINEAR_DEPTH)) return GN_HAS(GN_REVERSED_DEPTH) ? stored.r : 1.0 - stored.r;
    float value =
        GN_HAS(GN_PACKED_DEPTH) ? dot(stored.rgb, vec3(1.0, 1.0 / 255.0, 1.0 / 65025.0)) : stored.r;
    vec2 fraction = source_nearness.xz * value + source_nearness.yw;
    return value > 0.0 ? fraction.x / fraction.y : 0.0;
}

// Neither sky nor past the shadow distance.
bool is_shaded(float nearness) {
    return nearness > depth_limits().y;
}

// `bend` is how far the depths round the point are from lying in a plane, along each axis.
surface surface_from(vec3 position, vec2 slope, vec2 bend) {
    float stored_error = depth_limits().x, steepness = abs(slope.x) + abs(slope.y);
    if (GN_HAS(GN_LINEAR_DEPTH)) { // times the derivative of nearness by the stored value
        float gap = source_nearness.x - source_nearness.z * position.z;
        stored_error *= gap * gap / abs(determinant(mat2(source_nearness)));
    }
    // Rasterisers snap vertices to 1/256 of a pixel, and interpolate in floats.
    float error = stored_error + position.z * 5e-7 + steepness / 256.0;
    float tolerance = error + 0.02 * steepness;
    surface s;
    s.position = position;
    s.slope = slope;
    s.error = 0.4 * error + depth_limits().z * steepness;
    s.flat_enough = bend.x + bend.y < tolerance;
    s.straight = min(bend.x, bend.y) < 0.5 * tolerance;
    s.sliver = max(bend.x, bend.y) > error + 0.25 * steepness;
    return s;
}

// The slope along one axis, from the side that bends less, and how much that side bends. Each
// argument has the side ahead and the side behind. With one tap a side, it is the gentler side, and
// the bend is that between the two.
vec2 slope_along(vec2 steps, vec2 bends, const int taps) {
    float ahead = steps.x, behind = -steps.y, bend = min(bends.x, bends.y);
    // Where neither side runs on, the gentler one is the likelier to be the same surface.
    bool runs_on = taps > 1 && bend < 0.5 * min(abs(ahead), abs(behind)) + 1e-6;
    bool use_ahead = runs_on ? bends.x < bends.y : abs(ahead) < abs(behind);
    return vec2(use_ahead ? ahead : behind, taps > 1 ? bend : abs(ahead - behind));
}

// Looks at all four sides of a point, or at none if its `slope` is known.
surface surface_round(vec3 point, vec2 slope, int sides, const int taps) {
    vec4 steps = vec4(slope, -slope), bends = vec4(0.0); // right, up, left, down
    vec2 way = vec2(1.0, 0.0);
    for (int i = 0; i < sides; i++) {
        float first = nearness_at(point.xy + way) - point.z;
        float second = taps > 1 ? nearness_at(point.xy + 2.0 * way) - point.z : 2.0 * first;
        steps = vec4(steps.yzw, first);
        bends = vec4(bends.yzw, abs(second - 2.0 * first));
        way = vec2(-way.y, way.x);
    }
    vec2 across = slope_along(steps.xz, bends.xz, taps), up = slope_along(steps.yw, bends.yw, taps);
    return surface_from(point, vec2(across.x, up.x), vec2(across.y, up.y));
}

surface surface_at(vec2 pixel, const int taps) {
    return surface_round(vec3(pixel, nearness_at(pixel)), vec2(0.0), 4, taps);
}

// The steps to the next pixels' points, and how far off this one may be, for gn_receive().
vec3 step_across(surface s) {
    return vec3(1.0, 0.0, s.slope.x);
}
vec3 step_up(surface s) {
    return vec3(0.0, 1.0, s.slope.y);
}
#define RECEIVE(s) gn_receive(s.position, step_across(s), step_up(s), vec3(0.0, 0.0, s.error))
