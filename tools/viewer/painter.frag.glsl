uniform sampler2D u_atlas;

in vec2 v_uv; // 0: a solid box
in vec4 v_color;

out vec4 o_color;

void main() {
    float coverage = textureLod(u_atlas, v_uv, 0.0).r;
    o_color = vec4(v_color.rgb, v_color.a * (v_uv.x > 0.0 ? coverage : 1.0));
}
