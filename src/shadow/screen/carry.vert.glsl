// Hands the fragment shader its uniforms as varyings, on llvmpipe. That driver gathers each uniform
// again for every eight pixels, but keeps flat varyings at hand, and drops those that go unused.

uniform vec4 source_limits, face_rows[GN_FACE_ROWS], weight_rows[GN_WEIGHT_ROWS];

#if GN_HAS(GN_LLVMPIPE)
flat out vec4 carried[GN_CARRIED_ROWS];
#endif

void pass_on() {
#if GN_HAS(GN_LLVMPIPE)
    carried[GN_CARRIED_LIMITS] = source_limits;
    for (int i = 0; i < GN_ROW_STYLE; i++) carried[GN_CARRIED_FACE + i] = face_rows[i];
    for (int row = GN_ROW_TO_TEXEL; !GN_HAS(GN_CASCADED) && row <= GN_ROW_PEEL; row += 4)
        carried[GN_CARRIED_MAP(row)] = face_rows[row];
    for (int i = 0; i < GN_WEIGHT_ROWS; i++) carried[GN_CARRIED_WEIGHTS + i] = weight_rows[i];
#endif
}
