uniform sampler2D u_mask;

out vec4 o_color;

void main() {
    light_surface();
#if WITH_MASK
    vec3 visibility = texelFetch(u_mask, ivec2(gl_FragCoord.xy), 0).rgb;
    direct.diffuse *= visibility;
    direct.specular *= visibility;
#endif
    o_color = vec4(develop(reflected(base_color().rgb, 1.0) * u_dimming + emission()), 1.0);
}
