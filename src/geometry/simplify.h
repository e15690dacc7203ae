// Coarser versions of a mesh, for maps whose texels are too big to show the difference.
#pragma once
#include "base/keys.h"
#include "geometry/weld.h"

typedef struct simplifier {
    gn_host *host;
    const welded_mesh *mesh;
    index_array indices; // the triangles that are left
    struct vertex_state *vertices;
    int_array fans; // the triangles round each vertex
    keyed_array collapses;
} simplifier;

// Free `work` whether or not this succeeds.
bool gn_simplifier_start(simplifier *work, gn_host *host, const welded_mesh *mesh);
// Removes triangles for as long as the surface stays within about `error` (mesh units) of the
// original. Call it with growing errors for a chain of versions.
bool gn_simplify(simplifier *work, double error);
void gn_simplifier_free(simplifier *work);
