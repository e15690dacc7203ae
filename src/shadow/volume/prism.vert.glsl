// A corner of a shadow volume, which is in clip space already.

uniform highp sampler2D gn_input;

#if GN_HAS(GN_CLAMPS_DEPTH)
out vec2 clip_zw;
#endif

void main() {
    gl_Position = GN_TABLE_ROW(gn_input, gl_VertexID);
#if GN_HAS(GN_CLAMPS_DEPTH)
    clip_zw = gl_Position.zw;
    gl_Position.z = 0.0;
#endif
}
