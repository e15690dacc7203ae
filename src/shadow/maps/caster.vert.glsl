// One instance of a caster, for any map or layer.

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 vertex_surface; // u, v, alpha
layout(location = 2) in mat4 to_clip;
layout(location = 6) in vec4 instance_tint; // transmit, opacity
layout(location = 7) in vec2 instance_misc; // alpha cutoff; row of its first posed vertex

uniform highp usampler2D gn_input; // the posed vertices

#if GN_HAS(GN_CUT_OUT | GN_TINTS)
out vec3 surface;
flat out vec4 tint;
flat out float cutoff;
#endif

void main() {
#if GN_HAS(GN_POSED)
    int row = int(instance_misc.y) + gl_VertexID;
    gl_Position = to_clip * vec4(uintBitsToFloat(GN_TABLE_ROW(gn_input, row).xyz), 1.0);
#else
    gl_Position = to_clip * vec4(position, 1.0);
#endif
#if GN_HAS(GN_CUT_OUT | GN_TINTS)
    surface = GN_HAS(GN_SURFACE) ? vertex_surface : vec3(0.0, 0.0, 1.0);
    tint = instance_tint;
    cutoff = instance_misc.x;
#endif
}
