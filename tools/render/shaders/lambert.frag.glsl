// A white diffuse surface, in linear light.

out vec4 o_color;

vec3 normal;
vec3 total = vec3(0.0);

void receive(vec3 to_light, vec3 irradiance, vec3 visibility) {
    total += irradiance * visibility * max(dot(normal, to_light), 0.0);
}

void main() {
    normal = shading_normal();
    gather_lights();
    cut_holes();
    o_color = vec4(total / PI, 1.0);
}
