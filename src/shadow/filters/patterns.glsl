// Where the filters put their taps.

const float gn_tau = 6.2831853;
const float gn_golden_angle = 2.3999632;

// The rotation that takes (1, 0) to a unit vector.
mat2 gn_turn_to(vec2 direction) {
    return mat2(direction, -direction.y, direction.x);
}

vec2 gn_direction(float angle) {
    return vec2(cos(angle), sin(angle));
}

// Taps evenly over the unit disc (Vogel, 1979). Start with (1, 0) as the bearing.
vec2 gn_disc_tap(inout vec2 bearing, int i, int count) {
    bearing = gn_turn_to(gn_direction(gn_golden_angle)) * bearing;
    return sqrt((float(i) + 0.5) / float(count)) * bearing;
}

// Filters take four taps at a time, so that none waits for the last. Such a set has its xs in the
// first column and its ys in the second. These are two axes and their opposites.
mat2x4 gn_cross(mat2 axes) {
    return mat2x4(axes[0].x, axes[1].x, -axes[0].x, -axes[1].x, axes[0].y, axes[1].y, -axes[0].y,
                  -axes[1].y);
}

// An offset and its three quarter turns.
mat2x4 gn_quarter_turns(vec2 offset) {
    return gn_cross(gn_turn_to(offset));
}

// The dot product of each of those with a vector.
vec4 gn_turned_dots(vec2 offset, vec2 other) {
    vec2 dots = other * gn_turn_to(offset);
    return vec4(dots, -dots);
}

float gn_sum(vec4 parts) {
    return (parts.x + parts.y) + (parts.z + parts.w);
}
