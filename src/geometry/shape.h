// What culling needs to know of a mesh: its bounds, its levels of detail and their chunks.
#pragma once
#include "geometry/weld.h"

enum { MAX_LEVELS = 6, CHUNK_TRIANGLES = 128 };

// Neighbouring triangles, in a run of the index buffer.
typedef struct shape_chunk {
    box3 bounds;
    int first_index, index_count;
} shape_chunk;

// Triangles that are drawn alike.
typedef struct shape_part {
    int first_chunk, chunk_count;
    int first_index, index_count;
} shape_part;

// A closed part encloses a volume and faces outwards, so its back faces are hidden from outside.
enum { PART_CLOSED, PART_OPEN, PART_COUNT };

typedef struct shape_level {
    double error; // mesh units
    shape_part parts[PART_COUNT];
} shape_level;

typedef struct shape {
    box3 bounds; // unposed
    shape_level levels[MAX_LEVELS];
    int level_count;
    ARRAY(shape_chunk) chunks;
    box3 *joint_bounds; // of the vertices that each joint moves
    box3 *morph_bounds; // of each morph's offsets
    int joint_count, morph_count;
} shape;

// Rewrites the mesh's indices to hold every level. Free `out` whether or not this succeeds.
bool gn_shape_build(gn_host *host, welded_mesh *mesh, shape *out);
void gn_shape_free(gn_host *host, shape *form);

// Bounds that hold the posed mesh. Either array may be NULL.
box3 gn_shape_posed_bounds(const shape *form, const float *bones, bool row_major,
                           const float *morph_weights);
// The coarsest level whose error is within a tolerance, in mesh units.
int gn_shape_level(const shape *form, double tolerance);
