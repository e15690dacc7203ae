// Reads the host's vertex streams into one checked, welded mesh.
#pragma once
#include "base/host.h"
#include "base/maths.h"

// Each vertex is a row of floats that starts with its position. An offset of 0 means "absent".
typedef struct welded_mesh {
    float *vertices;
    int vertex_count, row_size;
    int surface_offset; // u, v, alpha
    int skin_offset;    // four joints, then four weights whose sum is 1
    int morph_offset;   // xyz of each morph
    int morph_count, joint_count;
    index_array indices; // triangles, none with a repeated vertex
} welded_mesh;

static inline const float *welded_row(const welded_mesh *mesh, uint32_t vertex) {
    return mesh->vertices + (size_t)vertex * (size_t)mesh->row_size;
}
static inline vec3 welded_position(const welded_mesh *mesh, uint32_t vertex) {
    return v3_from(welded_row(mesh, vertex));
}

// Vertices whose rows are equal become one. Free `mesh` whether or not this succeeds.
bool gn_weld(gn_host *host, const gn_mesh_desc *desc, welded_mesh *mesh);
// Renumbers the vertices in the order that the indices first use them, and drops the unused.
bool gn_order_vertices(gn_host *host, welded_mesh *mesh);
void gn_welded_free(gn_host *host, welded_mesh *mesh);
