// What a camera keeps for its shadow volumes. All of it is empty until a light uses them.
#pragma once
#include "shadow/device.h"

// Triangles that are drawn alike. These bits make the number of their list; walls have none.
enum { PRISM_LIDS = 1, PRISM_DEPTH_FAIL = 2, PRISM_UNDER_FLOOR = 4, PRISM_LISTS };

typedef struct volume_buffers {
    box3 mapped_bounds; // of the casters that have no outline
    texture depth_stencil;
    vec4 floor;          // a plane; all 0 if there is none
    texture under_floor; // one texel, which is not 0 if the camera sees anything there
    float4_array corners[PRISM_LISTS]; // in clip space, three to a triangle
} volume_buffers;
