// The face that a screen pass draws, for receiver.glsl.
uniform vec4 face_rows[GN_FACE_ROWS];

vec4 gn_row(int row) {
    return CARRIED(GN_CARRIED_FACE + row, face_rows[row]);
}

vec4 gn_cascade_row(int cascade, int row) {
    if (GN_HAS(GN_CASCADED) || row > GN_ROW_PEEL) return face_rows[row + cascade];
    return CARRIED(GN_CARRIED_MAP(row), face_rows[row]);
}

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
