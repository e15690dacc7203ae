// Skins and morphs each deformed caster on the GPU, once for each change of its pose.
#pragma once
#include "shadow/scene/casters.h"

typedef struct pose_job {
    const mesh *source;
    int first_posed, first_row, bone_count, morph_count;
} pose_job;

typedef struct poser {
    texture posed; // a table of the bits of each vertex's position, in its mesh's space
    int serial;    // counts its changes
    texture palette;
    float4_array palette_rows;
    ARRAY(pose_job) jobs;
} poser;

// Sets each deformed caster's first_posed.
bool gn_pose_casters(device *dev, const mesh_pool *meshes, poser *poses, caster_set *set,
                     const gn_frame *frame);
void gn_poser_free(device *dev, poser *poses);
