layout(location = 0) in vec4 a_corners; // left, top, right, bottom, in pixels
layout(location = 1) in vec4 a_texels;
layout(location = 2) in vec4 a_color;

uniform vec2 u_window;

out vec2 v_uv;
out vec4 v_color;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 place = mix(a_corners.xy, a_corners.zw, corner) / u_window;
    v_uv = mix(a_texels.xy, a_texels.zw, corner);
    v_color = a_color;
    gl_Position = vec4(place.x * 2.0 - 1.0, 1.0 - place.y * 2.0, 0.0, 1.0);
}
