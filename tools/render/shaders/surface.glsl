// The surface under a pixel.

in vec3 v_position;
in vec3 v_normal;
in vec2 v_uv;
in vec4 v_color;

uniform vec4 u_material[3];
#define u_base_color u_material[0]
#define u_emissive u_material[1].rgb
#define u_alpha_cutoff u_material[1].a
#define u_roughness u_material[2].x
#define u_metallic u_material[2].y
#define u_transmission u_material[2].z
#define u_blended u_material[2].w

uniform sampler2D u_alpha_map;

// Call it after all derivatives are taken.
void cut_holes() {
#if WITH_HOLES
    float alpha = u_base_color.a * v_color.a;
#if WITH_COLOR_MAP
    alpha *= textureLod(u_alpha_map, v_uv, 0.0).a;
#endif
    if (alpha < u_alpha_cutoff) discard;
#endif
}

// Both normals are on the camera's side.
vec3 face_normal() {
    return normalize(cross(dFdx(v_position), dFdy(v_position)));
}

vec3 shading_normal() {
#if WITH_FLAT_FACES
    return face_normal();
#else
    return normalize(gl_FrontFacing ? v_normal : -v_normal);
#endif
}
