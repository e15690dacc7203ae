// A corner of a shadow volume, which is in clip space already.

uniform highp sampler2D gn_input;
uniform mediump sampler2D gn_tiles; // whether anything under the floor is seen

#if GN_HAS(GN_CLAMPS_DEPTH)
out vec2 clip_zw;
#endif

void main() {
    gl_Position = GN_TABLE_ROW(gn_input, gl_VertexID);
    if (GN_HAS(GN_UNDER_FLOOR) && texelFetch(gn_tiles, ivec2(0), 0).r == 0.0)
        gl_Position = vec4(-9.0, -9.0, 0.0, 1.0);
#if GN_HAS(GN_CLAMPS_DEPTH)
    clip_zw = gl_Position.zw;
    gl_Position.z = 0.0;
#endif
}
