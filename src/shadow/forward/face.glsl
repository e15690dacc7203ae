// The face that gn_shadow() is reading, for receiver.glsl.

uniform highp sampler2D gn_lights;

int gn_first_row;
int gn_face_options;

vec4 gn_row(int row) {
    return GN_TABLE_ROW(gn_lights, gn_first_row + row);
}

#define gn_face_has(option) ((gn_face_options & (option)) != 0)
