// The face that a pixel of a screen pass reads, for receiver.glsl.

uniform vec4 face_rows[GN_FACE_ROWS]; // of the light's first face
uniform highp sampler2D gn_lights;    // the table, which has the maps of a cube's other faces

vec4 first_face_row(int row) {
    return CARRIED(GN_CARRIED_FACE + row, face_rows[row]);
}

int chosen_face = 0; // of a cube, by receive.glsl

// From the x, y and depth of a cube's first face to the depths of its faces 0, 2 and 4.
vec3 along_axes(vec3 first) {
    return vec3(first.z, -first.x, first.y);
}

// And to the x, y and depth of the chosen face, as gn_face_make lays them.
vec3 in_chosen_face(vec3 first) {
    vec3 along = along_axes(first);
    float way = (chosen_face & 1) == 0 ? 1.0 : -1.0;
    vec3 turned = chosen_face < 2 ? along.yzx : chosen_face < 4 ? along.zxy : along;
    return turned * vec3(-way, 1.0, way);
}

vec4 table_row(int row) {
    int first = int(first_face_row(GN_ROW_LIGHT).z) + chosen_face * GN_FACE_ROWS;
    return GN_TABLE_ROW(gn_lights, first + row);
}

vec4 gn_row(int row) {
    vec4 first = first_face_row(row);
    if (!GN_HAS(GN_CUBE) || row == GN_ROW_LIGHT || row == GN_ROW_CHANNELS) return first;
    if (row == GN_ROW_CONE) return vec4(in_chosen_face(first.xyz), first.w);
    return row < GN_ROW_AREA ? vec4(in_chosen_face(first.xyw), first.z).xywz : table_row(row);
}

vec4 gn_cascade_row(int cascade, int row) {
    // For llvmpipe, one tap is cheaper than four uniforms.
    if (GN_HAS(GN_CUBE) || (GN_HAS(GN_CASCADED) && GN_HAS(GN_LLVMPIPE)))
        return table_row(row + cascade);
    if (GN_HAS(GN_CASCADED) || row > GN_ROW_PEEL) return face_rows[row + cascade];
    return CARRIED(GN_CARRIED_MAP(row), face_rows[row]);
}

#define gn_face_has GN_HAS
#define gn_rolled(count) (count)
const int technique = GN_OPTIONS >> GN_FILTER_SHIFT;

// A tile keeps a rise in eight bits, as a logarithm that rounds up.
float encode_rise(float rise) {
    return rise > 0.0 ? clamp(log2(rise) / 24.0 + 0.84, 0.004, 1.0) : 0.0;
}

float decode_rise(float code) {
    return exp2((code - 0.837) * 24.0);
}
