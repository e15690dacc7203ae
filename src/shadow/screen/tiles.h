// Draws the tiles that belong to a set.
#pragma once
#include "shadow/screen/pass.h"

#define TILE_PIECES SQUARE_PIECES, GLSL_tiles_vert

// A tile belongs if each of these has its bit.
typedef struct tile_set {
    unsigned codes;    // a bit for each GN_TILE_CODE
    unsigned channels; // for each combination of those that have an edge, or else are dark
    unsigned glass;    // for having none over it, and some
} tile_set;
enum { ANY_CHANNELS = 0xFFFF };

static inline tile_set tiles_of_kinds(int least, int most, unsigned channels) {
    return (tile_set){(2u << GN_TILE_CODE(most, 1)) - (1u << GN_TILE_CODE(least, 0)), channels, 3};
}

// Tiles that are flat, or under no glass, may get a cheaper program. `apart` has the options of the
// two, GN_FLAT and GN_GLASS, by which a set is split. This is its part for a program's `options`.
static inline tile_set part_of_tiles(tile_set set, unsigned apart, unsigned options) {
    if (apart & GN_FLAT) set.codes &= options & GN_FLAT ? 0x5555 : 0xAAAA;
    if (apart & GN_GLASS) set.glass &= options & GN_GLASS ? 2 : 1;
    return set;
}

// Steps through all the choices among some options, from none round to none again.
static inline unsigned next_choice(unsigned choice, unsigned among) {
    return (choice - among) & among;
}

// Has the draws that follow choose among the tiles in the first rows of a texture. It may rebind
// the framebuffer.
bool gn_use_tiles(const screen_pass *pass, const texture *tiles, int rows);
// Runs the program in use on the tiles of a set, within a rectangle whose band is lifted by so many
// rows of patches.
void gn_draw_tiles(const screen_pass *pass, rect tiles, int lift, tile_set set);
