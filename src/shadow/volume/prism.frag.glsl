// Under an orthographic camera, keeps what is beyond the far plane, as ES cannot by itself.

uniform vec4 offset; // as glPolygonOffset's, which does not apply to a depth that is written
uniform vec4 paint;

#if GN_HAS(GN_CLAMPS_DEPTH)
in vec2 clip_zw;
#endif
#if GN_HAS(GN_PAINTS)
out vec4 colour;
#endif

void main() {
#if GN_HAS(GN_PAINTS)
    colour = paint;
#endif
#if GN_HAS(GN_CLAMPS_DEPTH)
    float depth = 0.5 + 0.5 * clip_zw.x / clip_zw.y;
    gl_FragDepth = clamp(depth - offset.x * fwidth(depth) - offset.y, 0.0, 1.0);
    if (depth > 1.0) discard;
#endif
}
