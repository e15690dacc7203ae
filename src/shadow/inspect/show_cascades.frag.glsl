// Tints each pixel by the map that serves it, in squares of 16 texels.

out vec4 loss;

void main() {
    surface s = surface_at(gl_FragCoord.xy);
    gn_receiver r = receive(s);
    if (!is_shaded(s.position.z) || !r.reached ||
        gn_inset(r.point.xy, gn_row(GN_ROW_AREA + 3)) <= 0.0)
        discard;
    float number = float(chosen_face + (GN_HAS(GN_CASCADED) ? r.cascade : 0));
    vec3 tint = 0.7 + 0.3 * cos(gn_tau * (number * 0.29 - vec3(0.0, 1.0, 2.0) / 3.0));
    vec2 square = floor(r.texel / 16.0);
    loss = vec4(1.0 - tint * (1.0 - 0.2 * fract(0.5 * (square.x + square.y))), 0.0);
}
