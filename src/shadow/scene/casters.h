// A camera's copy of the casters, and what changed among them since its last frame.
#pragma once
#include "base/keys.h"
#include "geometry/box_tree.h"
#include "shadow/scene/mesh.h"

// All of a gn_caster that decides its shadow, but for where it stands. It has no padding.
typedef struct caster_look {
    uint64_t pose; // a hash of the bones and morph weights; 0 if it has neither
    uint32_t mesh, texture, layers, version, role;
    float alpha_cutoff, transmit[3], opacity;
} caster_look;

typedef struct caster {
    bool glass, mirrored;
    caster_look look;
    float transform[16];     // as the host gave it
    vec3 origin;             // of the frame that gave it
    box3 own_bounds, bounds; // before the transform, and after; empty if it has no triangles
    float scale;             // the most that the transform stretches
    int leaf;                // in the set's tree; -1 until it has one
    int first_posed;         // row of its vertices among the posed; -1 if they are not there
    const gn_custom *custom; // valid only during gn_render
} caster;

// Space in which shadows may differ from the last frame's.
typedef struct change {
    box3 own_bounds, bounds;
    mat4 to_world; // from the former to the latter
    uint32_t layers;
    bool glass;
    bool arrived;   // a caster is there now; otherwise one was
    box2 footprint; // scratch: on the face that is being drawn
} change;

// What the host last gave for a caster: all that a frame reads of one that has not changed.
typedef struct caster_stamp {
    uint32_t id, mesh;   // the mesh is 0 if the stamp cannot tell, as for glass or a pose
    uint32_t fields[10]; // of the gn_caster, from its texture on
    float transform[16];
} caster_stamp;

typedef struct moved_caster {
    caster item;
    caster_stamp stamp;
} moved_caster;

typedef struct caster_set {
    ARRAY(caster) all;
    ARRAY(caster_stamp) stamps; // for each of them
    ARRAY(change) changes;
    ARRAY(moved_caster) spare; // scratch
    keyed_array order;         // by place; an index of -1 is a leaf with no caster
    box_tree tree;             // of their bounds, in that order
    int_array deformed;        // indices of those with a pose
    int_array glass;           // and of those that tint
    id_matcher matcher;
    vec3 origin; // of the stamps
    int moves_since_sort;
    int leaves_wanted; // by the casters of the last sort, and the newcomers since
    box3 bounds;       // of all of them, receivers too
    bool has_custom;
    bool altered; // in this frame, receivers included
} caster_set;

// After a failure the set is in no state to draw: clear it.
bool gn_casters_update(device *dev, const mesh_pool *meshes, caster_set *set,
                       const gn_frame *frame);
void gn_casters_free(gn_host *host, caster_set *set);

mat4 gn_caster_to_world(const caster *item, bool row_major);

static inline bool caster_casts(const caster *item, uint32_t ignored_layers) {
    return item->look.role != GN_RECEIVE_ONLY && !(item->look.layers & ignored_layers);
}
