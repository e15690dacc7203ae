// Finds the casters that lie over the dirty cells of a map.
#pragma once
#include "geometry/dirty.h"
#include "geometry/face.h"
#include "shadow/scene/casters.h"

typedef struct cull_region {
    const face *side;
    box2 extent;               // of the pass's viewport, in light space
    cell_grid grid;            // over the extent
    const dirty_region *dirty; // of those cells
    double above;              // casters that rise no higher are left out
    uint32_t ignored_layers;
    bool skips_outlined;
    bool from_camera; // takes what the camera draws, not what casts
} cull_region;

typedef struct candidate {
    int index;  // of a box in a level of the tree, and in the end of a caster
    rect cells; // of the dirty grid, under it
} candidate;
typedef ARRAY(candidate) candidate_array;

static inline void set_extent(cull_region *region, box2 extent) {
    region->extent = extent;
    region->grid = dirty_grid(extent);
}

// The cells under a box; none if it is not in the region.
static inline rect cells_under(const cull_region *region, box3 bounds) {
    bool too_low = region->above > -HUGE_VAL &&
                   gn_face_highest(region->side, region->extent, bounds) <= region->above;
    return too_low ? (rect){0, 0, 0, 0}
                   : grid_cells(&region->grid, face_footprint(region->side, bounds));
}

bool gn_find_candidates(gn_host *host, const caster_set *set, const cull_region *region,
                        candidate_array *found);
