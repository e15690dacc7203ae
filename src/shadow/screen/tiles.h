// Draws the tiles that have certain codes.
#pragma once
#include "shadow/screen/pass.h"

#define TILE_PIECES SQUARE_PIECES, GLSL_tiles_vert

// A tile belongs if both have its bit.
typedef struct tile_set {
    unsigned codes; // a bit for each GN_TILE_CODE
    unsigned edges; // and for each combination of the channels that have an edge
} tile_set;
enum { FLAT_TILES = 0x5555, BENT_TILES = 0xAAAA, ANY_EDGES = 0xFFFF };

static inline tile_set tiles_of_kinds(int least, int most, unsigned edges) {
    return (tile_set){(2u << GN_TILE_CODE(most, 1)) - (1u << GN_TILE_CODE(least, 0)), edges};
}

// Splits a set in two, if its flat tiles are worth a program and a draw of their own.
static inline tile_set tiles_of_shape(tile_set set, bool apart, unsigned shape_option) {
    set.codes &= !apart ? (shape_option ? 0 : ~0u) : shape_option ? FLAT_TILES : BENT_TILES;
    return set;
}

// Has the draws that follow choose among the tiles in the first rows of a texture. It may rebind
// the framebuffer.
bool gn_use_tiles(const screen_pass *pass, const texture *tiles, int rows);
// Runs the program in use on the tiles of a set, within a rectangle whose band is lifted by so many
// rows of patches.
void gn_draw_tiles(const screen_pass *pass, rect tiles, int lift, tile_set set);
