layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_uv;
layout(location = 3) in vec4 a_color;
layout(location = 4) in vec4 a_joints;
layout(location = 5) in vec4 a_weights;
layout(location = 6) in mat3x4 a_rows; // of the instance's transform
layout(location = 9) in ivec2 a_pose;  // its start in u_poses, and its number of morphs

uniform sampler2D u_poses;  // an instance's morph weights, then its bones
uniform sampler2D u_morphs; // for each vertex and morph, offsets of the position and the normal

invariant gl_Position; // the lit pass must meet the depth pass exactly
out vec3 v_position;
out vec3 v_normal;
out vec2 v_uv;
out vec4 v_color;
out vec3 v_cell;

// llvmpipe reads a uniform again for every few pixels, but a flat varying costs it nothing.
flat out vec3 v_to_sun, v_sun_color;
flat out vec4 v_lamp_place, v_lamp_color, v_lamp_aim;
flat out vec4 v_second_place, v_second_color, v_second_aim;

vec4 pose_texel(int offset) {
    return texelFetch(u_poses, table_texel(a_pose.x + offset), 0);
}

mat4 bone(float joint) {
    int at = a_pose.y + int(joint) * 4;
    return mat4(pose_texel(at), pose_texel(at + 1), pose_texel(at + 2), pose_texel(at + 3));
}

// The inverse transpose, but for its scale.
mat3 normal_transform(mat3 m) {
    mat3 cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    return dot(m[0], cofactors[0]) < 0.0 ? -cofactors : cofactors;
}

void pass_on_lights() {
    v_to_sun = u_direct[0].place.xyz;
    v_sun_color = u_direct[0].color.rgb;
    v_lamp_place = u_direct[WITH_SUN].place;
    v_lamp_color = u_direct[WITH_SUN].color;
    v_lamp_aim = u_direct[WITH_SUN].aim;
    v_second_place = u_direct[WITH_SUN + 1].place;
    v_second_color = u_direct[WITH_SUN + 1].color;
    v_second_aim = u_direct[WITH_SUN + 1].aim;
    v_cell = (v_position - u_grid_corner) * u_cells_per_unit;
}

void main() {
    vec3 position = a_position;
    vec3 normal = a_normal;
#if WITH_MORPHS
    for (int m = 0; m < a_pose.y; m++) {
        int at = (gl_VertexID * a_pose.y + m) * 2;
        float weight = pose_texel(m).x;
        position += weight * texelFetch(u_morphs, table_texel(at), 0).xyz;
        normal += weight * texelFetch(u_morphs, table_texel(at + 1), 0).xyz;
    }
#endif
    mat4x3 world = transpose(a_rows);
#if WITH_SKIN
    mat4 skin = a_weights.x * bone(a_joints.x) + a_weights.y * bone(a_joints.y) +
                a_weights.z * bone(a_joints.z) + a_weights.w * bone(a_joints.w);
    skin[3][3] = 1.0;
    world = world * skin;
#endif
    v_position = world * vec4(position, 1.0);
    v_normal = normalize(normal_transform(mat3(world)) * normal);
    v_uv = a_uv;
    v_color = a_color;
    pass_on_lights();
    gl_Position = u_view_projection * vec4(v_position, 1.0);
}
