// Arrays of vec4 in textures. Only macros, so that C includes it too.
#define GN_TABLE_WIDTH 2048 // the widest that every ES 3.0 context allows
                            // GLSL 330 cannot continue a line.
// clang-format off
#define GN_TABLE_ROW(table, index) texelFetch(table, ivec2((index) & (GN_TABLE_WIDTH - 1), (index) >> 11), 0)
// clang-format on
