// Picks the casters for a pass, each at the detail that it needs, and batches them into draws.
#pragma once
#include "geometry/dirty.h"
#include "shadow/maps/queue.h"
#include "shadow/view.h"

typedef struct cull_region {
    const face *side;
    box2 extent;               // of the pass's viewport, in light space
    const dirty_region *dirty; // over the extent; NULL: all of it is
    int patch;                 // which of the dirty region's
    double above;              // casters that rise no higher are left out
    uint32_t ignored_layers;
    bool skips_outlined;
    bool from_camera; // takes what the camera draws, not what casts
} cull_region;

// Adds the pass and its draws to the queue.
bool gn_queue_casters(device *dev, draw_queue *queue, const view *shot, const cull_region *region,
                      draw_pass pass);
