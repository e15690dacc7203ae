// A generated scene: a field of boxes that a camera walks into, played and timed.
#pragma once

#include "host.h"

// Zero is a working default for each.
typedef struct field_plan {
    gn_desc desc;
    int height; // of a 16:9 picture; 0: 720
    int frames; // 0: 20
    int boxes;  // over the same ground however many they are; 0: 1000. 100 of them move
    int lamps;  // spots and points, in place of the sun
    int figures;
    bool glass, wide_sun;
    bool spawns; // in each frame a box gives way to a new one, which is listed last
    gn_technique technique;
    bool depth_copy; // gnomon reads the framebuffer's depth, not a texture
    bool darken, no_mask;
    float ambient, blur;
} field_plan;

// Times are means over the frames, and sizes are peaks.
typedef struct field_cost {
    double ms;                // of all gnomon's calls, finished on the device
    double own_ms, render_ms; // the thread's CPU time in gn_render: until its first draw, and all
    double casters_drawn;
    double gpu_mb, mesh_mb, heap_mb;
} field_cost;

field_cost field_play(field_plan plan);

// A knobbly skinned pipe, 1 high, of 2 x segments^2 triangles and PIPE_BONES bones.
enum { PIPE_BONES = 16 };
gn_mesh_desc pipe_create(int segments);
void pipe_free(const gn_mesh_desc *pipe);
