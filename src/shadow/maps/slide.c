#include "shadow/maps/slide.h"

static void slide_span(double *low, double *high, double from_low, double from_high, double texel) {
    double shift = texel * round((*low + *high - from_low - from_high) / (2 * texel));
    *low = from_low + shift;
    *high = from_high + shift;
}

box2 gn_slid_area(const cascade *map, box2 goal, int axes) {
    vec2 extent = box2_size(cascade_extent(map));
    box2 own = map->area;
    if (axes & SLIDE_X)
        slide_span(&goal.min.x, &goal.max.x, own.min.x, own.max.x, extent.x / map->slot.width);
    if (axes & SLIDE_Y)
        slide_span(&goal.min.y, &goal.max.y, own.min.y, own.max.y, extent.y / map->slot.height);
    return goal;
}

// The extent must keep its size, so a wider apron takes its room from the area.
void gn_keep_grid(cascade *map, const cascade *before, int axes) {
    double growth = greater(map->apron - before->apron, 0);
    vec2 size = box2_size(map->area);
    if (!axes || growth > 0.02 * lesser(size.x, size.y)) return; // it would lose what it slid for
    map->area = box2_pad(map->area, axes & SLIDE_X ? -growth : 0, axes & SLIDE_Y ? -growth : 0);
    map->apron = before->apron + growth;
}
