#include "geometry/dirty.h"

static uint64_t column_bits(rect cells) {
    return ~(uint64_t)0 >> (DIRTY_GRID - cells.width) << cells.x;
}

void gn_dirty_add(dirty_region *region, rect cells) {
    if (rect_is_empty(cells)) return;
    for (int i = 0; i < cells.height; i++) region->rows[cells.y + i] |= column_bits(cells);

    // A patch of its own is worth the draw calls if joining another would waste this many cells.
    double least_waste = region->patch_count < MAX_DIRTY_PATCHES ? 128 : HUGE_VAL;
    rect *joined = NULL;
    for (int i = 0; i < region->patch_count; i++) {
        rect *patch = &region->patches[i];
        double waste = rect_area(rect_union(*patch, cells)) - rect_area(*patch) - rect_area(cells);
        if (waste >= least_waste) continue;
        least_waste = waste;
        joined = patch;
    }
    if (joined)
        *joined = rect_union(*joined, cells);
    else
        region->patches[region->patch_count++] = cells;

    // Patches that grew into each other would draw the same texels twice.
    rect all = cells;
    double area = 0;
    for (int i = 0; i < region->patch_count; i++) {
        all = rect_union(all, region->patches[i]);
        area += rect_area(region->patches[i]);
    }
    if (area < 0.9 * rect_area(all)) return;
    region->patches[0] = all;
    region->patch_count = 1;
}

bool gn_dirty_touches(const dirty_region *region, rect cells, rect patch) {
    if (rect_is_empty(cells)) return false;
    uint64_t columns = column_bits(cells) & column_bits(patch);
    int end = int_min(cells.y + cells.height, patch.y + patch.height);
    for (int row = int_max(cells.y, patch.y); columns && row < end; row++)
        if (region->rows[row] & columns) return true;
    return false;
}

rect gn_dirty_take(dirty_region *region) {
    rect cells = {0, 0, 0, 0};
    while (cells.y < DIRTY_GRID && !region->rows[cells.y]) cells.y++;
    if (cells.y == DIRTY_GRID) return cells;
    uint64_t row = region->rows[cells.y];
    while (!(row >> cells.x & 1)) cells.x++;
    while (cells.x + cells.width < DIRTY_GRID && row >> (cells.x + cells.width) & 1) cells.width++;
    uint64_t columns = column_bits(cells);
    for (int y = cells.y; y < DIRTY_GRID && (region->rows[y] & columns) == columns; y++) {
        region->rows[y] &= ~columns;
        cells.height++;
    }
    return cells;
}
