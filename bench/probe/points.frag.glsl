// The first light's visibility at a fixed point for each fragment. Alpha is 1 if the camera sees
// it.
uniform sampler2D points, normals;
uniform sampler2D seen; // the point at each of the camera's pixels
uniform mat4 view, projection;
out vec4 visibility;

const float least_facing = 0.05; // a cosine; a pixel covers too much of a surface seen edge on

// Moves a step in view space along the camera's ray, into the surface's plane.
vec3 along_surface(vec3 step, vec3 ray, vec3 normal) {
    vec3 in_world = step * mat3(view);
    return in_world - ray * dot(in_world, normal) / dot(ray, normal);
}

void main() {
    vec4 point = texelFetch(points, ivec2(gl_FragCoord.xy), 0);
    vec3 normal = texelFetch(normals, ivec2(gl_FragCoord.xy), 0).xyz;
    vec4 in_view = view * point, clip = projection * in_view;
    vec3 ray = (projection[3][3] == 0.0 ? normalize(in_view.xyz) : vec3(0, 0, -1)) * mat3(view);
    visibility = vec4(0.0);
    if (point.w == 0.0 || any(greaterThanEqual(abs(clip.xyz), clip.www))) return;

    vec2 size = vec2(textureSize(seen, 0));
    vec4 nearest = texelFetch(seen, ivec2((0.5 + 0.5 * clip.xy / clip.w) * size), 0);
    float pixel = 2.0 * clip.w / (projection[0][0] * size.x); // world units
    bool hidden = nearest.w == 0.0 || abs(dot(nearest.xyz - point.xyz, normal)) > pixel;
    if (hidden || dot(ray, normal) > -least_facing) return;
    visibility = vec4(gn_shadow(0, point.xyz, along_surface(vec3(pixel, 0, 0), ray, normal),
                                along_surface(vec3(0, pixel, 0), ray, normal)),
                      1.0);
}
