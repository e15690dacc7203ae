// The face that a screen pass draws, for receiver.glsl.
uniform vec4 face_rows[GN_FACE_ROWS];
#ifdef FACE_IN_VARYINGS
flat in vec4 face_varyings[GN_VARYING_ROWS];
vec4 gn_row(int row) {
    return row < GN_VARYING_ROWS ? face_varyings[min(row, GN_VARYING_ROWS - 1)] : face_rows[row];
}
#else
vec4 gn_row(int row) {
    return face_rows[row];
}
#endif

#define gn_face_has GN_HAS
#define gn_rolled(count) (count)
const int technique = GN_OPTIONS >> GN_FILTER_SHIFT;

// A tile keeps a rise in eight bits, as a logarithm that rounds up.
float encode_rise(float rise) {
    return rise > 0.0 ? clamp(log2(rise) / 24.0 + 0.84, 0.004, 1.0) : 0.0;
}

float decode_rise(float code) {
    return exp2((code - 0.837) * 24.0);
}
