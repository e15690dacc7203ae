// The least and greatest nearness among the probes in a quarter of a patch.

out uvec4 bits;

void widen(inout vec2 span, vec2 pixel) {
    float nearness = nearness_at(pixel);
    if (is_shaded(nearness)) span = vec2(min(span.x, nearness), max(span.y, nearness));
}

void main() {
    const int side = GN_PATCH / 2;
    vec2 first = floor(gl_FragCoord.xy) * float(side), span = vec2(2.0, 0.0);
    for (int i = 0; i < side * side; i++) {
        vec2 probe = first + vec2(i % side, i / side), middle = probe_middle(probe);
        vec2 corner = first_corner(probe);
        for (int k = -1; k <= 1; k++) widen(span, middle + float(k) * corner);
    }
    bits = floatBitsToUint(vec4(span, 0.0, 0.0));
}
