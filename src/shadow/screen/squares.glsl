// Squares of a grid, drawn as points that the vertex shader may drop. This is how the screen passes
// skip most of the screen: on llvmpipe a branch would skip almost nothing.

// From the first square's x and y. Each row is an instance, unless indices give x, y and the
// further squares that a point spans each way, at bits 0, 14 and 28.
vec2 place_in_rect(vec2 first) {
    return first + vec2(gl_VertexID & 0x3FFF, gl_InstanceID + (gl_VertexID >> 14 & 0x3FFF));
}

// `scale` is 2 / squares in the viewport, each way.
void emit_square(bool wanted, vec2 place, vec2 scale, int side) {
    float span = float(1 + (gl_VertexID >> 28));
    gl_Position =
        wanted ? vec4((place + 0.5 * span) * scale - 1.0, 0.0, 1.0) : vec4(vec3(-9.0), 1.0);
    gl_PointSize = span * float(side);
}
