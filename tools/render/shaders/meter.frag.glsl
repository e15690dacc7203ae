// Writes 128 + log2 of the light that reaches a point: the whole part in red, the rest in green.
// Blue is how pale the surface is.

out vec4 o_color;

float total = 0.0;

void receive(vec3 to_light, vec3 irradiance, vec3 visibility) {
    total += dot(irradiance, LUMINANCE);
}

void main() {
    float albedo = dot(base_color().rgb, LUMINANCE);
    gather_lights();
    cut_holes();
    float level = total > 0.0 ? clamp(128.0 + log2(total), 1.0, 255.0) : 0.0;
    o_color = vec4(floor(level) / 255.0, fract(level), albedo, 1.0);
}
