// The least and greatest nearness at the corners of the probes in a quarter of a patch.

out uvec4 bits;

void main() {
    const int side = GN_PATCH / 2;
    vec2 first = floor(gl_FragCoord.xy) * float(side), span = vec2(2.0, 0.0);
    for (int i = 0; i < side * side; i++) {
        vec2 probe = first + vec2(i % side, i / side), middle = probe_middle(probe);
        for (int corner = 0; corner < 4; corner += 2) {
            float nearness = nearness_at(middle + corner_offset(corner + int(is_odd_probe(probe))));
            if (is_shaded(nearness)) span = vec2(min(span.x, nearness), max(span.y, nearness));
        }
    }
    bits = floatBitsToUint(vec4(span, 0.0, 0.0));
}
