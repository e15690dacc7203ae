// Which triangles meet at each edge of a mesh: one, two or any number, in any winding.
#pragma once
#include "base/host.h"

typedef struct mesh_edge {
    uint32_t from, to; // from < to
    int end_use;       // its uses start where the last edge's end
} mesh_edge;

typedef struct adjacency {
    ARRAY(mesh_edge) edges;
    int_array uses; // twice a triangle's number, plus 1 if it walks the edge backwards
} adjacency;

// `indices` has three to a triangle. Free `out` whether or not this succeeds.
bool gn_adjacency_build(gn_host *host, const index_array *indices, adjacency *out);
void gn_adjacency_free(gn_host *host, adjacency *links);
