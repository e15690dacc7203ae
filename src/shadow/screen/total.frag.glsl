// Keeps each pixel's total light.

out vec4 code;

void main() {
    code = encode_total(total_light(place_surface(surface_at(gl_FragCoord.xy, SURFACE_TAPS))));
}
