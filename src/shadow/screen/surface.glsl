// Reads the depth as surfaces, in a fragment shader.

struct surface {
    vec3 position;    // pixel and nearness
    vec2 slope;       // nearness per pixel
    float error;      // of the nearness
    float wobble;     // the angle by which its normal may be off
    bool flat_enough; // for its slope to be trusted
    bool straight;    // along one axis at least
    bool inside;      // no outline is beside it
    bool sliver;      // too thin to show its slope along one of them
};

// How far off a point's nearness may be.
float nearness_error(float nearness, vec2 slope) {
    float stored_error = depth_limits().x;
    if (GN_HAS(GN_LINEAR_DEPTH)) { // times the derivative of nearness by the stored value
        float gap = source_nearness.x - source_nearness.z * nearness;
        stored_error *= gap * gap / abs(determinant(mat2(source_nearness)));
    }
    // Rasterisers snap vertices to 1/256 of a pixel, and interpolate in floats.
    return stored_error + nearness * 5e-7 + (abs(slope.x) + abs(slope.y)) / 256.0;
}

// Roughly the angle at which the depths round a point turn.
float wobble_of(surface s, vec2 bend) {
    return (bend.x + bend.y + s.error) /
           (abs(s.slope.x) + abs(s.slope.y) + pixel_depth(s.position.z));
}

// `bend` is how far the depths round the point are from lying in a plane, along each axis.
surface surface_from(vec3 position, vec2 slope, vec2 bend) {
    float error = nearness_error(position.z, slope), steepness = abs(slope.x) + abs(slope.y);
    float tolerance = error + 0.02 * steepness;
    surface s;
    s.position = position;
    s.inside = false;
    s.slope = slope;
    s.error = 0.4 * error + (GN_HAS(GN_MULTISAMPLED) ? 0.5 * steepness : 0.0);
    s.wobble = wobble_of(s, bend);
    s.flat_enough = bend.x + bend.y < tolerance;
    s.straight = min(bend.x, bend.y) < 0.5 * tolerance;
    s.sliver = max(bend.x, bend.y) > error + 0.25 * steepness;
    return s;
}

// The slope along one axis, from the side that bends less, and how much that side bends.
// `rises` are from the pixel to those 2 and 1 ahead of it, and 1 and 2 behind.
vec2 slope_along(vec4 rises) {
    float ahead = rises.y, behind = -rises.z;
    vec2 curves = rises.xw - 2.0 * rises.yz, bends = abs(curves);
    float bend = min(bends.x, bends.y);
    // Where neither side runs on, the gentler one is the likelier to be the same surface.
    bool use_ahead = bend < 0.5 * min(abs(ahead), abs(behind)) + 1e-6 ? bends.x < bends.y
                                                                      : abs(ahead) < abs(behind);
    // Where both do and one turns sharply from view, the pixel lies on their crease, and the steep
    // slope is in doubt.
    float kink = 0.1 * abs(ahead - behind);
    bool turns =
        ahead * behind > 0.0 && max(abs(ahead), abs(behind)) > 3.0 * min(abs(ahead), abs(behind));
    // A curve goes on turning over the last half pixel. The limit keeps a crease from doing so.
    float slope = use_ahead ? ahead : behind, most = 0.3 * abs(slope);
    if (GN_HAS(GN_FINE)) slope += 0.5 * clamp(use_ahead ? -curves.x : curves.y, -most, most);
    return vec2(slope, turns && max(bends.x, bends.y) < kink ? kink : bend);
}

// A speck that the probes missed shows as a twist in the square of 2 x 2.
surface flat_surface(vec3 point) {
    vec2 slope = vec2(dFdx(point.z), dFdy(point.z));
    surface s = surface_from(point, slope, vec2(quad_shares ? 0.5 * abs(dFdy(slope.x)) : 0.0));
    s.inside = s.flat_enough;
    return s;
}

surface surface_at(vec2 pixel) {
    vec3 point = vec3(pixel, nearness_at(pixel));
    if (GN_HAS(GN_FLAT)) return flat_surface(point);
    vec2 way = out_of_quad(), ahead = rises_to(point, way);
    vec2 behind = quad_shares ? vec2(ROW_PARTNER(point.z), COLUMN_PARTNER(point.z)) - point.z
                              : rises_to(point, -way);
    vec2 kink = abs(ahead + behind);
    if (GN_HAS(GN_COARSE)) return surface_from(point, gentler(ahead, -behind) * way, kink);
    vec2 far_ahead = 2.0 * ahead, far_behind = 2.0 * behind;
    if (quad_shares) {
        far_ahead = rises_to(point, 2.0 * way);
        far_behind = behind + vec2(ROW_PARTNER(ahead.x), COLUMN_PARTNER(ahead.y));
    } else if (kink.x + kink.y > min(nearness_error(point.z, ahead), 0.02 * length(ahead))) {
        far_ahead = rises_to(point, 2.0 * way);
        far_behind = rises_to(point, -2.0 * way);
    }
    vec2 across = slope_along(vec4(far_ahead.x, ahead.x, behind.x, far_behind.x));
    vec2 up = slope_along(vec4(far_ahead.y, ahead.y, behind.y, far_behind.y));
    surface s = surface_from(point, vec2(across.x, up.x) * way, vec2(across.y, up.y));
    s.wobble = wobble_of(s, kink);
    s.inside = kink.x + kink.y < 2.5 * s.error + 0.25 * (abs(s.slope.x) + abs(s.slope.y));
    return s;
}
