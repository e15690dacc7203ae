// Arrays of vec4 in textures. Only macros, so that C includes it too.

// The widest that every ES 3.0 context allows.
#define GN_TABLE_WIDTH 2048
#define GN_TABLE_TEXEL(index) ivec2((GN_TABLE_WIDTH - 1) & (index), (index) >> 11)
// Not texelFetch, whose bounds check costs llvmpipe half as much again.
#define GN_TABLE_PLACE(index) (vec2(GN_TABLE_TEXEL(index)) + 0.5)
#define GN_TABLE_SCALE(table) (1.0 / vec2(textureSize(table, 0)))
#define GN_TABLE_ROW(table, at) textureLod(table, GN_TABLE_PLACE(at) * GN_TABLE_SCALE(table), 0.0)
