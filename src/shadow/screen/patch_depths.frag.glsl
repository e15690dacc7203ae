// The least and greatest nearness that the probes in a quarter of a patch will meet.

out uvec4 bits;

void main() {
    const int side = GN_PATCH / 2;
    vec2 first = floor(gl_FragCoord.xy) * float(side), span = vec2(2.0, 0.0);
    for (int i = 0; i < side * side; i++) {
        vec2 middle = probe_middle(first + vec2(i % side, i / side));
        for (int corner = 0; corner < 4; corner++) {
            float nearness = nearness_at(middle + corner_offset(corner));
            if (is_shaded(nearness)) span = vec2(min(span.x, nearness), max(span.y, nearness));
        }
    }
    bits = floatBitsToUint(vec4(span, 0.0, 0.0));
}
