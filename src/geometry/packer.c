#include "geometry/packer.h"

#include <string.h>

void gn_packer_reset(packer *atlas, int width, int height) {
    atlas->cell_width = width / PACKER_COLUMNS;
    atlas->rows = height / PACKER_CELL_HEIGHT;
    memset(atlas->taken, 0, sizeof atlas->taken);
}

void gn_packer_take(packer *atlas, rect slot) {
    if (rect_is_empty(slot)) return;
    int columns = slot.width / atlas->cell_width, first_row = slot.y / PACKER_CELL_HEIGHT;
    uint64_t bits = ~(uint64_t)0 >> (PACKER_COLUMNS - columns) << slot.x / atlas->cell_width;
    for (int i = 0; i < slot.height / PACKER_CELL_HEIGHT; i++) atlas->taken[first_row + i] |= bits;
}

// A bit for each column at which `length` free cells start.
static uint64_t free_runs(uint64_t taken, int length) {
    uint64_t starts = ~taken;
    for (int have = 1; have < length;) {
        int more = int_min(have, length - have);
        starts &= starts >> more;
        have += more;
    }
    return starts;
}

rect gn_packer_place(packer *atlas, double width, double height) {
    if (!atlas->rows) return (rect){0, 0, 0, 0};
    int columns = (int)clamped(round(width / atlas->cell_width), 1, PACKER_COLUMNS);
    // Cells are wide, so the height makes up for the rounding of the width.
    height *= clamped(width / (columns * atlas->cell_width), 0.7, 1.5);
    int rows = (int)clamped(round(height / PACKER_CELL_HEIGHT), 1, atlas->rows);
    for (int bottom = 0; bottom + rows <= atlas->rows; bottom++) {
        uint64_t starts = ~(uint64_t)0;
        for (int row = bottom + rows - 1; row >= bottom && starts; row--) {
            uint64_t runs = free_runs(atlas->taken[row], columns);
            starts &= runs;
            if (!runs) bottom = row; // no slot can hold this row
        }
        if (!starts) continue;
        int left = 0;
        while (!(starts >> left & 1)) left++;
        rect slot = {left * atlas->cell_width, bottom * PACKER_CELL_HEIGHT,
                     columns * atlas->cell_width, rows * PACKER_CELL_HEIGHT};
        gn_packer_take(atlas, slot);
        return slot;
    }
    return (rect){0, 0, 0, 0};
}
