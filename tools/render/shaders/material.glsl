// A surface's colours, linear.

uniform sampler2D u_color_map;
uniform sampler2D u_emissive_map;

vec4 base_color() {
    vec4 color = u_base_color * v_color;
#if WITH_COLOR_MAP
    color *= texture(u_color_map, v_uv);
#endif
    return vec4(max(color.rgb, 0.0), mix(1.0, clamp(color.a, 0.0, 1.0), u_blended));
}

// Not scaled by the exposure: files set it by eye, whatever their lights' intensity.
vec3 emission() {
#if WITH_EMISSIVE_MAP
    return u_emissive * texture(u_emissive_map, v_uv).rgb;
#else
    return u_emissive;
#endif
}
