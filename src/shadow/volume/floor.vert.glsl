// A point for each block of pixels. It lands on the target's one texel if any is under the floor.

uniform vec4 floor_plane; // over pixels and nearness
uniform vec4 blocks;      // x: in a row

void main() {
    int columns = int(blocks.x);
    vec2 first = vec2(gl_VertexID % columns, gl_VertexID / columns) * float(GN_FLOOR_BLOCK) + 0.5;
    float lowest = 0.0;
    for (int y = 0; y < GN_FLOOR_BLOCK; y++)
        for (int x = 0; x < GN_FLOOR_BLOCK; x++) {
            vec2 pixel = min(first + vec2(x, y), source_viewport.zw - 0.5);
            float nearness = nearness_at(pixel);
            float height = dot(floor_plane, vec4(pixel, nearness + source_limits.x, 1.0));
            lowest = min(lowest, is_shaded(nearness) ? height : 0.0);
        }
    gl_Position = vec4(vec3(lowest < 0.0 ? 0.0 : -9.0), 1.0);
    gl_PointSize = 1.0;
}
