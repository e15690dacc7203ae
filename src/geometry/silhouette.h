// A mesh's outline as a light sees it.
//
// Every triangle is turned, in thought, to face the light. The silhouette is what is left of their
// edges once those that run against each other have cancelled. It is therefore made of closed
// loops, whether the mesh is open, non-manifold or wound at random, and the loops wind round a ray
// from the light once for each triangle that the ray meets.
#pragma once
#include "base/maths.h"
#include "geometry/adjacency.h"

// Seen from the light, the caster is on its left.
typedef struct silhouette_edge {
    uint32_t from, to;
    int layers; // more on its left than on its right: 1 at a rim, 2 at a fold
} silhouette_edge;

typedef struct silhouette {
    ARRAY(vec3) points;         // the mesh's vertices, which the caller fills in
    const index_array *indices; // likewise
    ARRAY(int8_t) facing;       // of each triangle: 1 anticlockwise, -1 clockwise, 0 left out
    ARRAY(silhouette_edge) edges;
} silhouette;

// `source` is a lamp's position and 1, or the way to the sun and 0. A solid that is lit from
// outside needs only its near side: `only_facing` is then that side's facing, and otherwise 0.
bool gn_find_silhouette(gn_host *host, const adjacency *links, vec4 source, int only_facing,
                        silhouette *found);
void gn_silhouette_free(gn_host *host, silhouette *found);
