// Hands most of a face's record on as varyings. llvmpipe loads every uniform again for each few
// pixels, but keeps flat varyings at hand.
uniform vec4 face_rows[GN_FACE_ROWS];
flat out vec4 face_varyings[GN_VARYING_ROWS];

void pass_on() {
    for (int i = 0; i < GN_VARYING_ROWS; i++) face_varyings[i] = face_rows[i];
}
