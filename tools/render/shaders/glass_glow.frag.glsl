// What a pane adds to the picture: reflections, and the light that coloured glass scatters.

out vec4 o_color;

void main() {
    vec4 color = base_color();
    vec3 glow = emission();
    light_surface();
    cut_holes();
    float stain = 1.0 - min(color.r, min(color.g, color.b));
    vec3 scattered = color.rgb * (0.3 * direct.behind + 0.08 * direct.diffuse);
    vec3 light = scattered * stain * u_transmission + reflected(color.rgb, 1.0 - u_transmission);
    o_color = vec4(develop(light * u_dimming + glow) * color.a, 0.0);
}
