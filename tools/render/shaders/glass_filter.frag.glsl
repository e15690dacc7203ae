// What a pane leaves of the picture behind it, which is already sRGB.

out vec4 o_color;

void main() {
    vec4 color = base_color();
    cut_holes();
    o_color = vec4(mix(vec3(1.0), u_transmission * to_srgb(color.rgb), color.a), 1.0);
}
