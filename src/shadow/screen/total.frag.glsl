// Adds up all the light that would reach each pixel, so that each light can take its share.

uniform highp sampler2D gn_input; // a table of the lights' brightness
uniform vec4 light_count;         // x

flat in uvec4 lights;
out vec4 code;

// Clears the lowest of 128 bits that is set, and returns its place.
int take_lowest_bit(inout uvec4 bits) {
    int word = bits.x != 0u ? 0 : bits.y != 0u ? 1 : bits.z != 0u ? 2 : 3;
    uvec4 chosen = uvec4(equal(ivec4(0, 1, 2, 3), ivec4(word))),
          lowest = (bits & (0u - bits)) * chosen;
    bits ^= lowest;
    float power = float(lowest.x | lowest.y | lowest.z | lowest.w);
    return 32 * word + (floatBitsToInt(power) >> 23) - 127;
}

void main() {
    placed_surface s = place_surface(surface_at(gl_FragCoord.xy));
    vec3 total = weight_row(GN_WEIGHT_AMBIENT).rgb;
    uvec4 left = lights;
    do {
        int i = take_lowest_bit(left);
        do {
            int row = i * GN_BRIGHTNESS_ROWS;
            total += brightness(s, GN_TABLE_ROW(gn_input, row), GN_TABLE_ROW(gn_input, row + 1),
                                GN_TABLE_ROW(gn_input, row + 2));
        } while ((i += 128) < int(light_count.x));
    } while (left != uvec4(0u));
    code = encode_total(total);
}
