// Finds room for rectangles in an atlas, around those that are there already.
#pragma once
#include "base/maths.h"
#include <stdint.h>

enum { PACKER_COLUMNS = 64, PACKER_ROWS = 768, PACKER_CELL_HEIGHT = 16 };

// A bit for each cell of the atlas.
typedef struct packer {
    int cell_width, rows;
    uint64_t taken[PACKER_ROWS];
} packer;

// An empty atlas. The width is a multiple of PACKER_COLUMNS.
void gn_packer_reset(packer *atlas, int width, int height);
// Marks a slot that gn_packer_place once gave.
void gn_packer_take(packer *atlas, rect slot);
// The lowest free slot of about that size, in whole cells and no bigger than the atlas.
// It is empty if there is no room.
rect gn_packer_place(packer *atlas, double width, double height);
