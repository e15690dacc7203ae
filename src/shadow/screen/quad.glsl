// Values from the other pixels of a fragment's square of 2 x 2, for a few instructions where a tap
// takes sixty. GL lets a driver take one derivative for both rows, so only llvmpipe's are used.

const bool quad_shares = GN_HAS(GN_LLVMPIPE);

// The step of one pixel, along each axis, that leads out of the square.
vec2 out_of_quad() {
    vec2 side = 4.0 * fract(0.5 * gl_FragCoord.xy) - 2.0;
    // In a window of odd height, squares start on odd rows.
    return quad_shares ? vec2(side.x, side.y * 0.5 * dFdy(side.y)) : side;
}

#define ROW_PARTNER(value) ((value)-dFdx(value) * out_of_quad().x)
#define COLUMN_PARTNER(value) ((value)-dFdy(value) * out_of_quad().y)
