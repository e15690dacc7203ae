// Calls receive() for each light that may reach the pixel.

in vec3 v_cell;
flat in vec3 v_to_sun, v_sun_color;
flat in vec4 v_lamp_place, v_lamp_color, v_lamp_aim;
flat in vec4 v_second_place, v_second_color, v_second_aim;

uniform sampler2D u_lights; // three texels a light
uniform isampler2D u_grid;  // for each cell, start << COUNT_BITS | count; then the lists
const int COUNT_BITS = 11;

// irradiance is for a surface that faces the light, with nothing between.
void receive(vec3 to_light, vec3 irradiance, vec3 visibility);

vec3 position_dx, position_dy;

vec3 visibility_of(int index) {
#if WITH_GN_SHADOW
    return gn_shadow(index, v_position, position_dx, position_dy);
#else
    return vec3(1.0);
#endif
}

// glTF's falloff.
void shine(int index, Light light) {
    vec3 offset = light.place.xyz - v_position * light.color.w;
    float squared = dot(offset, offset);
    float inverse_distance = inversesqrt(max(squared, 1e-20));
    vec3 to_light = offset * inverse_distance;
    float reach = squared * light.place.w;
    float cone = clamp(dot(light.aim.xyz, to_light) + light.aim.w, 0.0, 1.0);
    float falloff = max(1.0 - reach * reach, 0.0) * cone * cone;
    falloff *= inverse_distance * inverse_distance;
    receive(to_light, light.color.rgb * falloff, visibility_of(index));
}

vec4 light_texel(int index) {
    return texelFetch(u_lights, table_texel(index), 0);
}

void shine_from_grid() {
    vec3 cell = floor(clamp(v_cell, vec3(0.0), u_grid_last_cell));
    vec2 side = u_grid_last_cell.xy + 1.0;
    int list =
        texelFetch(u_grid, table_texel(int((cell.z * side.y + cell.y) * side.x + cell.x)), 0).r;
    int start = list >> COUNT_BITS;
    int end = start + (list & ((1 << COUNT_BITS) - 1));
    for (int i = start; i < end; i++) {
        int index = texelFetch(u_grid, table_texel(i), 0).r;
        int at = index * 3;
        shine(index, Light(light_texel(at), light_texel(at + 1), light_texel(at + 2)));
    }
}

void gather_lights() {
    position_dx = dFdx(v_position);
    position_dy = dFdy(v_position);
#if WITH_SUN
    receive(v_to_sun, v_sun_color, visibility_of(0));
#endif
#if WITH_LAMP
    shine(WITH_SUN, Light(v_lamp_place, v_lamp_color, v_lamp_aim));
#endif
#if WITH_SECOND_LAMP
    shine(WITH_SUN + 1, Light(v_second_place, v_second_color, v_second_aim));
#endif
#if WITH_GRID
    shine_from_grid();
#endif
}
