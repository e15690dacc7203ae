// The face that gn_shadow() is reading, for receiver.glsl.

uniform highp sampler2D gn_lights;

int gn_first_row;
int gn_face_options;

vec4 gn_row(int row) {
    return GN_TABLE_ROW(gn_lights, gn_first_row + row);
}

vec4 gn_cascade_row(int cascade, int row) {
    return gn_row(row + cascade);
}

#define gn_face_has(option) ((gn_face_options & (option)) != 0)

// A count that the compiler cannot know. llvmpipe 22 runs both sides of every branch, but leaves a
// loop that no pixel is in after one turn, so the filters that a pixel does not need cost little.
#define gn_rolled(count) ((count) + (gn_first_row >> 30))
