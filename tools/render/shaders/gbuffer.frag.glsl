layout(location = 0) out vec4 o_depth;  // white is near, on a logarithmic scale
layout(location = 1) out vec4 o_normal; // world space, from -1..1 to 0..1
layout(location = 2) out vec4 o_albedo; // sRGB

void main() {
    float depth = dot(u_camera_to_world[3].xyz - v_position, u_camera_to_world[2].xyz);
    float range = max(log(u_farthest / u_nearest), 1e-3);
    o_depth = vec4(vec3(1.0 - 0.9 * log(max(depth / u_nearest, 1.0)) / range), 1.0);
    o_normal = vec4(shading_normal() * 0.5 + 0.5, 1.0);
    o_albedo = vec4(to_srgb(base_color().rgb), 1.0);
    cut_holes();
}
