// One triangle over the whole viewport.
void main() {
    gl_Position =
        vec4(float(gl_VertexID & 1) * 4.0 - 1.0, float(gl_VertexID & 2) * 2.0 - 1.0, 0.0, 1.0);
    pass_on();
}
