// The parts of a shadow map that must be drawn again.
#pragma once
#include "base/maths.h"
#include <stdint.h>

enum { DIRTY_GRID = 256, MAX_DIRTY_PATCHES = 4, MAX_DIRTY_HOLES = 3 };
enum { DIRTY_STRIP = 64, DIRTY_STRIPS = DIRTY_GRID / DIRTY_STRIP }; // a word's width of cells

// Only casters that touch a dirty cell are drawn, once for each patch, with it as the scissor.
// They also land on the patch's clean cells, where they change nothing.
typedef struct dirty_region {
    uint64_t rows[DIRTY_STRIPS][DIRTY_GRID]; // in upright strips; a bit for each cell
    int rows_taken;                          // through all the strips, by gn_dirty_take
    rect patches[MAX_DIRTY_PATCHES];         // in cells; together they hold every dirty one
    int patch_count;
    rect holes[MAX_DIRTY_HOLES]; // cells that nobody reads, which stay empty
    int hole_count;
} dirty_region;

// A rectangle round those of some cells that are in no hole.
rect gn_dirty_needed(const dirty_region *region, rect cells);
void gn_dirty_add(dirty_region *region, rect cells);
// Whether any of the cells is dirty.
bool gn_dirty_touches(const dirty_region *region, rect cells);
// Whether a caster over some cells must be drawn for a patch, after those before it.
bool gn_dirty_draws(const dirty_region *region, int patch, rect cells);
// Takes out a rectangle of dirty cells, to be cleared. It is empty when none is left.
// Nothing may be added afterwards.
rect gn_dirty_take(dirty_region *region);

static inline rect all_cells(void) {
    return (rect){0, 0, DIRTY_GRID, DIRTY_GRID};
}

// The rasteriser rounds, so a footprint counts as a little bigger.
static inline cell_grid dirty_grid(box2 extent) {
    return grid_over(extent, DIRTY_GRID, DIRTY_GRID, 1e-4);
}

// The texels of a slot whose centres lie in some cells of the dirty grid.
static inline rect texels_of_cells(rect slot, rect cells) {
    int left = (cells.x * slot.width + DIRTY_GRID / 2) / DIRTY_GRID;
    int bottom = (cells.y * slot.height + DIRTY_GRID / 2) / DIRTY_GRID;
    int right = ((cells.x + cells.width) * slot.width + DIRTY_GRID / 2) / DIRTY_GRID;
    int top = ((cells.y + cells.height) * slot.height + DIRTY_GRID / 2) / DIRTY_GRID;
    return (rect){slot.x + left, slot.y + bottom, right - left, top - bottom};
}
