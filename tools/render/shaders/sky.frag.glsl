in vec2 v_clip;

out vec4 o_color;

void main() {
    vec2 slope = u_orthographic > 0.0 ? vec2(0.0) : v_clip / u_zoom;
    vec3 way = normalize(mat3(u_camera_to_world) * vec3(slope, -1.0));
    float disc = smoothstep(0.99985, 0.99995, dot(way, to_sun())) * u_daylight;
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5; // against banding
    o_color = vec4(develop(sky(way) + 8.0 * disc) + dither / 255.0, 1.0);
}
