// A level card of 2 x 2, at a height of 1.
uniform mat4 to_clip;
uniform vec2 style; // how far it sways along x; the share of each stripe that is a hole
out vec2 stripes;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    stripes = vec2(4.0 * corner.x, style.y);
    gl_Position = to_clip * vec4(2.0 * corner.x - 1.0 + style.x, 1.0, 2.0 * corner.y - 1.0, 1.0);
}
