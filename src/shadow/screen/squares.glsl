// Squares of a grid, drawn as points that the vertex shader may drop. This is how the screen passes
// skip most of the screen: on llvmpipe a branch would skip almost nothing.

// From the first square's x and y. Each row is an instance.
vec2 place_in_rect(vec2 first) {
    return first + vec2(gl_VertexID, gl_InstanceID);
}

// `scale` is 2 / squares in the viewport, each way.
void emit_square(bool wanted, vec2 place, vec2 scale, int side) {
    gl_Position = wanted ? vec4((place + 0.5) * scale - 1.0, 0.0, 1.0) : vec4(vec3(-9.0), 1.0);
    gl_PointSize = float(side);
}
