#include "mesh_laws.h"

static const char *skin_problem(const welded_mesh *mesh, const float *skin) {
    double sum = 0;
    for (int k = 0; k < 4; k++) {
        if (skin[k] < 0 || skin[k] >= (float)mesh->joint_count) return "a joint is out of range";
        if (skin[4 + k] < 0) return "a weight is negative";
        sum += skin[4 + k];
    }
    return fabs(sum - 1) > 1e-5 ? "weights do not sum to 1" : NULL;
}

const char *weld_problem(const welded_mesh *mesh) {
    if (mesh->indices.count % 3) return "a triangle is incomplete";
    uint32_t used = 0;
    for (int i = 0; i < mesh->indices.count; i++) {
        const uint32_t *index = mesh->indices.items + i;
        if (*index > used) return "vertices are not in the order of their first use";
        if (*index == index[i % 3 == 2 ? -2 : 1]) return "a triangle repeats a vertex";
        used += *index == used;
    }
    if (used != (uint32_t)mesh->vertex_count) return "vertex_count is not that of the used ones";
    for (uint32_t i = 0; i < used; i++) {
        const float *row = welded_row(mesh, i);
        if (!all_finite(row, mesh->row_size)) return "a vertex is not finite";
        const char *problem =
            mesh->skin_offset ? skin_problem(mesh, row + mesh->skin_offset) : NULL;
        if (problem) return problem;
    }
    return NULL;
}

static const char *chunk_problem(const welded_mesh *mesh, const shape *form, shape_chunk chunk) {
    if (chunk.index_count < 3 || chunk.index_count > 3 * CHUNK_TRIANGLES)
        return "a chunk is empty or too long";
    for (int i = 0; i < chunk.index_count; i++) {
        vec3 corner = welded_position(mesh, mesh->indices.items[chunk.first_index + i]);
        if (box3_distance(chunk.bounds, corner) > 0) return "a vertex is outside its chunk";
        if (box3_distance(form->bounds, corner) > 0) return "a vertex is outside the bounds";
    }
    return NULL;
}

// Moves `next`, an index, past the part.
static const char *part_problem(const welded_mesh *mesh, const shape *form, shape_part part,
                                int *next) {
    int end = *next + part.index_count;
    if (part.index_count && part.first_index != *next) return "parts leave a gap";
    for (int i = 0; i < part.chunk_count; i++) {
        shape_chunk chunk = form->chunks.items[part.first_chunk + i];
        if (chunk.first_index != *next) return "chunks leave a gap";
        *next += chunk.index_count;
        const char *problem = chunk_problem(mesh, form, chunk);
        if (problem) return problem;
    }
    return *next == end ? NULL : "a part is not the sum of its chunks";
}

const char *shape_problem(const welded_mesh *mesh, const shape *form) {
    if (form->level_count < 1 || form->level_count > MAX_LEVELS) return "level_count is wrong";
    const char *problem = weld_problem(mesh);
    int next = 0, finer = 0;
    for (int i = 0; !problem && i < form->level_count; i++) {
        const shape_level *level = &form->levels[i];
        int first = next;
        for (int p = 0; !problem && p < PART_COUNT; p++)
            problem = part_problem(mesh, form, level->parts[p], &next);
        if (i && !(level->error > level[-1].error)) return "errors do not grow with the level";
        if (i && next - first >= finer) return "a coarser level has no fewer triangles";
        finer = next - first;
    }
    return problem || next == mesh->indices.count ? problem : "some triangles are in no level";
}
