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
// Whether there is a dirty cell in both rectangles.
bool gn_dirty_touches(const dirty_region *region, rect cells, rect patch);
// Takes out a rectangle of dirty cells, to be cleared. It is empty when none is left.
// Nothing may be added afterwards.
rect gn_dirty_take(dirty_region *region);

// The cells that a footprint touches. The rasteriser rounds, so it counts as a little bigger.
static inline rect dirty_cells(box2 footprint, box2 extent) {
    vec2 size = box2_size(extent);
    return rect_of_cells(box2_pad(footprint, 1e-4 * size.x, 1e-4 * size.y), extent, DIRTY_GRID,
                         DIRTY_GRID);
}
