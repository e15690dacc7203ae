// Arrays of vec4 in textures. Only macros, so that C includes it too.

// The widest that every ES 3.0 context allows.
#define GN_TABLE_WIDTH 2048
#define GN_TABLE_TEXEL(index) ivec2((GN_TABLE_WIDTH - 1) & (index), (index) >> 11)
#define GN_TABLE_ROW(table, index) texelFetch(table, GN_TABLE_TEXEL(index), 0)
