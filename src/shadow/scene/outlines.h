// The silhouettes of casters, for volumes and smoothies.
//
// A mesh is read back from the GPU when it first needs one, so other techniques keep no copy.
#pragma once
#include "geometry/silhouette.h"
#include "shadow/scene/lights.h"
#include "shadow/scene/pose.h"

typedef struct outliner {
    silhouette found;   // of the latest caster, in the world
    float4_array posed; // the poser's table, read back
    int pose_serial;
    texture table;          // takes what is made of the silhouettes to a vertex shader
    float4_array rows;      // scratch, for that table
    index_array successors; // scratch: the next vertex along the silhouette
} outliner;

// Whether its triangles alone say what shadow it casts.
static inline bool caster_has_outline(const caster *item) {
    return item->look.mesh && !item->glass && item->look.alpha_cutoff == 0;
}

// A lamp's position and 1, or the way to the sun and 0.
static inline vec4 emitter_point(const emitter *shape) {
    return shape->lamp ? v4_from(shape->position, 1) : v4_from(v3_scale(shape->direction, -1), 0);
}

// Call it after each gn_pose_casters, and before gn_outline_caster. It waits for the GPU if a pose
// has changed.
bool gn_fetch_poses(device *dev, outliner *outlines, const poser *poses);
// Fills outlines->found. It binds a vertex array and GL_ARRAY_BUFFER the first time for a mesh.
bool gn_outline_caster(device *dev, outliner *outlines, const mesh_pool *meshes, const caster *item,
                       const emitter *shape);
void gn_outliner_free(device *dev, outliner *outlines);
