// The host's depth, read as surfaces. Pixels count from the viewport's corner, and depth is the
// nearness of geometry/camera.h.
#ifndef T_ECAM
#define T_ECAM 1.0
#endif

uniform highp sampler2D gn_source;
uniform vec4 source_viewport; // x, y, width, height
uniform vec4 source_nearness; // (x v + y) / (z v + w) of the value v that is stored
uniform vec4 source_limits;   // error of a stored value; nearness up to which nothing is shaded

#ifndef SURFACE_TAPS
#define SURFACE_TAPS (GN_HAS(GN_COARSE) ? 1 : 2) // on each side of a pixel that is filtered
#endif

struct surface {
    vec3 position; // pixel and nearness
    vec2 slope;    // nearness per pixel
    float error;   // of the nearness
    bool flat_enough; // for its slope to be trusted
    bool shaded;   // neither sky nor past the shadow distance
};

float nearness_at(vec2 pixel) {
    vec2 per_texel = 1.0 / vec2(textureSize(gn_source, 0));
    vec4 stored = textureLod(gn_source, (pixel + source_viewport.xy) * per_texel, 0.0);
    float value = GN_HAS(GN_PACKED_DEPTH) ? dot(stored.rgb, vec3(1.0, 1.0 / 255.0, 1.0 / 65025.0)) : stored.r;
    float nearness = source_nearness.x * value + source_nearness.y;
    if (!GN_HAS(GN_LINEAR_DEPTH)) return nearness;
    return value > 0.0 ? nearness / (source_nearness.z * value + source_nearness.w) : 0.0;
}

// The slope along one axis, from the side that bends less, and how much that side bends.
// With one tap a side, the bend is that between the two sides.
vec2 slope_along(vec2 pixel, float centre, vec2 axis, const int taps) {
    float ahead = nearness_at(pixel + axis) - centre, behind = centre - nearness_at(pixel - axis);
    vec2 bends = abs(vec2(ahead, behind));
    if (taps > 1)
        bends = abs(vec2(nearness_at(pixel + 2.0 * axis) - centre - 2.0 * ahead,
                         centre - nearness_at(pixel - 2.0 * axis) - 2.0 * behind));
    float along = dot(pixel, axis);
    bool use_ahead = along < float(taps) ||
                     (bends.x < bends.y && along < dot(source_viewport.zw, axis) - float(taps));
    float bend = taps > 1 ? (use_ahead ? bends.x : bends.y) : abs(ahead - behind);
    return vec2(use_ahead ? ahead : behind, bend);
}

surface surface_at(vec2 pixel, const int taps) {
    float nearness = nearness_at(pixel);
    vec2 across = slope_along(pixel, nearness, vec2(1.0, 0.0), taps);
    vec2 up = slope_along(pixel, nearness, vec2(0.0, 1.0), taps);
    float stored_error = source_limits.x;
    if (GN_HAS(GN_LINEAR_DEPTH)) { // times the derivative of nearness by the stored value
        float gap = source_nearness.x - source_nearness.z * nearness;
        stored_error *= gap * gap / abs(determinant(mat2(source_nearness)));
    }
    // Rasterisers snap vertices to 1/256 of a pixel, and interpolate in floats.
    float steepness = abs(across.x) + abs(up.x);
    float error = T_ECAM * (stored_error + nearness * 5e-7 + steepness / 256.0);
    return surface(vec3(pixel, nearness), vec2(across.x, up.x), error,
                   across.y + up.y < 2.0 * error + 0.1 * steepness, nearness > source_limits.y);
}

#define RECEIVE(s) gn_receive(s.position, vec3(1.0, 0.0, s.slope.x), vec3(0.0, 1.0, s.slope.y), vec3(0.0, 0.0, s.error))
