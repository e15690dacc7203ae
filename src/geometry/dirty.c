#include "geometry/dirty.h"

// A patch of its own is worth the draw calls if joining another would waste this share of the map.
#define WASTE_WORTH_A_PATCH (1 / 32.0)

// The columns of a strip that some cells cover. They must cover one.
static uint64_t column_bits(rect cells, int strip) {
    int left = int_max(cells.x - strip * DIRTY_STRIP, 0);
    int right = int_min(cells.x + cells.width - strip * DIRTY_STRIP, DIRTY_STRIP);
    return ~(uint64_t)0 >> (DIRTY_STRIP - (right - left)) << left;
}

// Takes a hole's span off the end of another that it covers.
static void trim(int *start, int *length, int hole_start, int hole_length) {
    int end = *start + *length, hole_end = hole_start + hole_length;
    if (hole_start <= *start) *start = int_max(*start, hole_end);
    if (hole_end >= end) end = int_min(end, hole_start);
    *length = end - *start;
}

rect gn_dirty_needed(const dirty_region *region, rect cells) {
    for (int i = 0; i < region->hole_count; i++) {
        rect hole = region->holes[i];
        if (hole.y <= cells.y && hole.y + hole.height >= cells.y + cells.height)
            trim(&cells.x, &cells.width, hole.x, hole.width);
        else if (hole.x <= cells.x && hole.x + hole.width >= cells.x + cells.width)
            trim(&cells.y, &cells.height, hole.y, hole.height);
    }
    return cells;
}

void gn_dirty_add(dirty_region *region, rect cells) {
    if (rect_is_empty(cells)) return;
    for (int strip = cells.x / DIRTY_STRIP; strip * DIRTY_STRIP < cells.x + cells.width; strip++) {
        uint64_t columns = column_bits(cells, strip);
        for (int i = 0; i < cells.height; i++) region->rows[strip][cells.y + i] |= columns;
    }

    double least_waste = region->patch_count < MAX_DIRTY_PATCHES
                             ? WASTE_WORTH_A_PATCH * DIRTY_GRID * DIRTY_GRID
                             : HUGE_VAL;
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

bool gn_dirty_touches(const dirty_region *region, rect cells) {
    if (rect_is_empty(cells)) return false;
    for (int strip = cells.x / DIRTY_STRIP; strip * DIRTY_STRIP < cells.x + cells.width; strip++) {
        uint64_t columns = column_bits(cells, strip);
        for (int i = 0; i < cells.height; i++)
            if (region->rows[strip][cells.y + i] & columns) return true;
    }
    return false;
}

bool gn_dirty_draws(const dirty_region *region, int patch, rect cells) {
    if (rect_is_empty(rect_overlap(cells, region->patches[patch]))) return false;
    cells = gn_dirty_needed(region, cells);
    for (int i = 0; i < patch; i++)
        if (rect_holds(region->patches[i], cells)) return false; // drawn whole already
    return gn_dirty_touches(region, rect_overlap(cells, region->patches[patch]));
}

// From a row of a strip that has a dirty cell.
static rect take_from_strip(uint64_t rows[DIRTY_GRID], int y) {
    rect cells = {0, y, 1, 0};
    while (!(rows[y] >> cells.x & 1)) cells.x++;
    while (cells.x + cells.width < DIRTY_STRIP && rows[y] >> (cells.x + cells.width) & 1)
        cells.width++;
    uint64_t columns = column_bits(cells, 0);
    for (; y < DIRTY_GRID && (rows[y] & columns) == columns; y++, cells.height++)
        rows[y] &= ~columns;
    return cells;
}

rect gn_dirty_take(dirty_region *region) {
    for (; region->rows_taken < DIRTY_STRIPS * DIRTY_GRID; region->rows_taken++) {
        int strip = region->rows_taken / DIRTY_GRID, y = region->rows_taken % DIRTY_GRID;
        if (!region->rows[strip][y]) continue;
        rect cells = take_from_strip(region->rows[strip], y);
        cells.x += strip * DIRTY_STRIP;
        return cells;
    }
    return (rect){0, 0, 0, 0};
}
