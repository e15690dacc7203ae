// The host's depth. Pixels count from the viewport's corner, and depth is the nearness of
// geometry/camera.h.

uniform highp sampler2D gn_source; // it repeats, so that the screen's edge looks like an outline
uniform vec4 source_viewport;      // x, y, width, height
uniform vec4 source_nearness;      // (x v + y) / (z v + w) of a linear depth v
uniform vec4 source_limits; // error of a stored value; nearness up to which nothing is shaded;
                            // z * nearness + w: a pixel's width, as a difference of nearness

// A uniform, or the row of the varyings in which carry.vert.glsl has put it.
#if GN_HAS(GN_LLVMPIPE)
flat in vec4 carried[GN_CARRIED_ROWS];
#define CARRIED(row, value) carried[row]
#else
#define CARRIED(row, value) value
#endif

vec4 depth_limits() {
    return CARRIED(GN_CARRIED_LIMITS, source_limits);
}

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

float pixel_depth(float nearness) {
    return abs(depth_limits().z * nearness + depth_limits().w);
}

// From a point to the pixels so far from it along each axis.
vec2 rises_to(vec3 point, vec2 offset) {
    return vec2(nearness_at(point.xy + vec2(offset.x, 0.0)),
                nearness_at(point.xy + vec2(0.0, offset.y))) -
           point.z;
}

// Of two slopes along each axis, the one that is less likely to cross an outline.
vec2 gentler(vec2 one, vec2 other) {
    return mix(other, one, lessThan(abs(one), abs(other)));
}
