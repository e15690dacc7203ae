// The shadow pass through gn_shadow(): the light that arrives over the light that would.

out vec4 o_color;

vec3 normal;
vec3 shadowed = vec3(0.0);
float unshadowed = 0.0;
float in_reach = 0.0;

void receive(vec3 to_light, vec3 irradiance, vec3 visibility) {
    float weight = irradiance.g * max(dot(normal, to_light), 0.0); // the lights are grey
    shadowed += weight * visibility;
    unshadowed += weight;
    in_reach += irradiance.g;
}

void main() {
    normal = face_normal();
    gather_lights();
    cut_holes();
    o_color = vec4(in_reach > 0.0 ? shadowed / max(unshadowed, 1e-30) : vec3(1.0), 1.0);
}
