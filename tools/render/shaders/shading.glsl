// Lambert and a GGX highlight.

struct Shading {
    vec3 diffuse;  // the direct light on the camera's side
    vec3 behind;   // and on the other
    vec3 specular; // the highlights, before the surface's own tint
};

Shading direct = Shading(vec3(0.0), vec3(0.0), vec3(0.0));
vec3 normal, to_eye;
float roughness;

void receive(vec3 to_light, vec3 irradiance, vec3 visibility) {
    vec3 light = irradiance * visibility * u_exposure;
    float facing = dot(normal, to_light);
    vec3 halfway = normalize(to_light + to_eye);
    float spread = roughness * roughness * roughness * roughness;
    float along = max(dot(normal, halfway), 0.0);
    float bell = along * along * (spread - 1.0) + 1.0;
    float masking = 0.25 / max(dot(to_light, halfway) * dot(to_light, halfway), 0.1); // Kelemen's
    direct.diffuse += light * max(facing, 0.0);
    direct.behind += light * max(-facing, 0.0);
    direct.specular += light * max(facing, 0.0) * spread / (bell * bell) * masking;
}

void light_surface() {
    normal = shading_normal();
    to_eye = normalize(
        mix(u_camera_to_world[3].xyz - v_position, u_camera_to_world[2].xyz, u_orthographic));
    roughness = clamp(u_roughness, 0.15, 1.0);
    gather_lights();
}

// What leaves a surface that keeps this share of its diffuse light.
vec3 reflected(vec3 color, float diffuse_share) {
    // With no surroundings to mirror, a rough metal looks best as mostly diffuse.
    float metal = u_metallic * (1.0 - 0.8 * roughness);
    vec3 tint = mix(vec3(0.04), color, metal);
    float grazing = pow(1.0 - clamp(dot(normal, to_eye), 0.0, 1.0), 5.0);
    float polish = (1.0 - roughness) * (1.0 - roughness);
    vec3 surroundings = mix(ambient(normal), 0.6 * sky(reflect(-to_eye, normal)), polish);
    return color * (1.0 - metal) * diffuse_share * (direct.diffuse + ambient(normal)) +
           tint * direct.specular + mix(tint, vec3(1.0), grazing * polish) * surroundings;
}
