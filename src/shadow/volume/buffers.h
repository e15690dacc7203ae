// What a camera keeps for its shadow volumes. All of it is empty until a light uses them.
#pragma once
#include "shadow/device.h"

// Triangles that are drawn alike. Depth-fail ones follow the depth-pass ones.
enum { PRISM_WALLS, PRISM_LIDS, PRISM_DEPTH_FAIL, PRISM_LISTS = 2 * PRISM_DEPTH_FAIL };

typedef struct volume_buffers {
    box3 mapped_bounds; // of the casters that have no outline
    texture depth_stencil;
    float4_array corners[PRISM_LISTS]; // in clip space, three to a triangle
} volume_buffers;
