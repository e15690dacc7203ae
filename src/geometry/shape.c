#include "geometry/shape.h"

#include "geometry/simplify.h"

// A connected piece of a mesh, at the root of a union-find tree.
typedef struct piece {
    uint32_t parent;
    uint64_t balance; // 0 if every edge is also walked the other way
    double volume;    // six times the signed volume
} piece;

static uint32_t piece_root(piece *pieces, uint32_t vertex) {
    while (pieces[vertex].parent != vertex)
        vertex = pieces[vertex].parent = pieces[pieces[vertex].parent].parent;
    return vertex;
}

static void find_pieces(const welded_mesh *mesh, piece *pieces) {
    const uint32_t *indices = mesh->indices.items;
    for (int i = 0; i < mesh->vertex_count; i++) pieces[i].parent = (uint32_t)i;
    for (int i = 0; i < mesh->indices.count; i++) {
        uint32_t root = piece_root(pieces, indices[i - i % 3]);
        pieces[piece_root(pieces, indices[i])].parent = root;
    }
    for (int i = 0; i < mesh->indices.count; i += 3) {
        uint32_t root = piece_root(pieces, indices[i]);
        vec3 corners[3];
        for (int k = 0; k < 3; k++) {
            uint64_t from = indices[i + k], to = indices[i + (k + 1) % 3];
            pieces[root].balance += hash_mix(1, from << 32 | to) - hash_mix(1, to << 32 | from);
            corners[k] = v3_sub(welded_position(mesh, indices[i + k]), welded_position(mesh, root));
        }
        pieces[root].volume += v3_dot(corners[0], v3_cross(corners[1], corners[2]));
    }
}

typedef struct shape_builder {
    gn_host *host;
    const welded_mesh *mesh;
    shape *form;
    piece *pieces;
    keyed_array order;
    index_array indices; // of all the levels so far
} shape_builder;

static box3 triangle_bounds(const welded_mesh *mesh, const uint32_t *corners) {
    box3 bounds = box3_empty();
    for (int k = 0; k < 3; k++) bounds = box3_with(bounds, welded_position(mesh, corners[k]));
    return bounds;
}

// By part; then big triangles apart, since they would swell every chunk; then by place.
enum { PART_SHIFT = 31, BIG_SHIFT = 30 };
static bool sort_triangles(shape_builder *build, const index_array *indices) {
    const welded_mesh *mesh = build->mesh;
    bool rigid = !mesh->skin_offset && !mesh->morph_offset; // a pose may turn a mesh inside out
    double big = v3_length(box3_half_size(build->form->bounds)) / 8;
    if (!RESIZE(build->host, &build->order, indices->count / 3)) return false;
    for (int i = 0; i < build->order.count; i++) {
        const uint32_t *corners = indices->items + 3 * i;
        const piece *owner = &build->pieces[piece_root(build->pieces, corners[0])];
        uint64_t part = rigid && !owner->balance && owner->volume > 0 ? PART_CLOSED : PART_OPEN;
        box3 bounds = triangle_bounds(mesh, corners);
        uint64_t is_big = v3_length(box3_half_size(bounds)) > big;
        uint64_t place = gn_spatial_key(box3_centre(bounds), build->form->bounds);
        build->order.items[i] = (keyed){part << PART_SHIFT | is_big << BIG_SHIFT | place, 3 * i};
    }
    return gn_sort(build->host, &build->order);
}

static bool add_level(shape_builder *build, const index_array *indices, double error) {
    shape *form = build->form;
    if (!sort_triangles(build, indices) ||
        !RESERVE(build->host, &build->indices, build->indices.count + indices->count))
        return false;
    shape_level *level = &form->levels[form->level_count++];
    level->error = error;
    for (int i = 0, in_chunk = 0; i < build->order.count; i++, in_chunk++) {
        const keyed *triangle = &build->order.items[i];
        shape_part *part = &level->parts[triangle->key >> PART_SHIFT];
        if (!part->index_count)
            *part = (shape_part){form->chunks.count, 0, build->indices.count, 0};
        if (i == 0 || in_chunk == CHUNK_TRIANGLES ||
            triangle[0].key >> BIG_SHIFT != triangle[-1].key >> BIG_SHIFT) {
            shape_chunk fresh = {box3_empty(), build->indices.count, 0};
            if (!APPEND(build->host, &form->chunks, fresh)) return false;
            part->chunk_count++;
            in_chunk = 0;
        }
        const uint32_t *corners = indices->items + triangle->index;
        shape_chunk *chunk = &form->chunks.items[form->chunks.count - 1];
        chunk->bounds = box3_union(chunk->bounds, triangle_bounds(build->mesh, corners));
        chunk->index_count += 3;
        part->index_count += 3;
        for (int k = 0; k < 3; k++) build->indices.items[build->indices.count++] = corners[k];
    }
    return true;
}

// Only meshes that are nothing but positions are simplified: the rest would tear or slide.
static bool add_coarser_levels(shape_builder *build) {
    enum { FEWEST_INDICES = 3 * 48 };
    int kept = build->mesh->indices.count;
    if (build->mesh->row_size > 3 || kept < 2 * FEWEST_INDICES) return true;
    simplifier work;
    bool ok = gn_simplifier_start(&work, build->host, build->mesh);
    double error = v3_length(box3_half_size(build->form->bounds)) / 16384;
    for (int step = 0; ok && step < 7; step++, error *= 3) {
        if (kept < FEWEST_INDICES || build->form->level_count == MAX_LEVELS) break;
        ok = gn_simplify(&work, error);
        if (!ok || work.indices.count > kept / 3 * 2) continue;
        ok = add_level(build, &work.indices, error);
        kept = work.indices.count;
    }
    gn_simplifier_free(&work);
    return ok;
}

static bool find_bounds(gn_host *host, const welded_mesh *mesh, shape *form) {
    int count = mesh->joint_count + mesh->morph_count;
    form->joint_bounds = gn_allocate(host, (size_t)count, sizeof(box3));
    if (!form->joint_bounds) return false;
    form->morph_bounds = form->joint_bounds + mesh->joint_count;
    for (int i = 0; i < count; i++) form->joint_bounds[i] = box3_empty();
    for (int i = 0; i < mesh->vertex_count; i++) {
        const float *row = welded_row(mesh, (uint32_t)i), *skin = row + mesh->skin_offset;
        form->bounds = box3_with(form->bounds, v3_from(row));
        for (int k = 0; mesh->skin_offset && k < 4; k++) {
            box3 *moved = &form->joint_bounds[(int)skin[k]];
            if (skin[4 + k] > 0) *moved = box3_with(*moved, v3_from(row));
        }
        for (int k = 0; k < mesh->morph_count; k++)
            form->morph_bounds[k] =
                box3_with(form->morph_bounds[k], v3_from(row + mesh->morph_offset + 3 * k));
    }
    return true;
}

bool gn_shape_build(gn_host *host, welded_mesh *mesh, shape *out) {
    *out = (shape){
        .bounds = box3_empty(), .joint_count = mesh->joint_count, .morph_count = mesh->morph_count};
    shape_builder build = {.host = host, .mesh = mesh, .form = out};
    build.pieces = gn_allocate(host, (size_t)mesh->vertex_count, sizeof *build.pieces);
    if (build.pieces) find_pieces(mesh, build.pieces);
    bool ok = build.pieces && find_bounds(host, mesh, out) &&
              add_level(&build, &mesh->indices, 0) && add_coarser_levels(&build);
    gn_release(host, build.pieces);
    gn_release(host, build.order.items);
    gn_release(host, mesh->indices.items);
    mesh->indices = build.indices;
    return ok && gn_order_vertices(host, mesh);
}

void gn_shape_free(gn_host *host, shape *form) {
    gn_release(host, form->chunks.items);
    gn_release(host, form->joint_bounds);
}

box3 gn_shape_posed_bounds(const shape *form, const float *bones, bool row_major,
                           const float *morph_weights) {
    if (box3_is_empty(form->bounds)) return form->bounds;
    box3 offsets = {{0, 0, 0}, {0, 0, 0}};
    for (int i = 0; morph_weights && i < form->morph_count; i++) {
        vec3 a = v3_scale(form->morph_bounds[i].min, morph_weights[i]);
        vec3 b = v3_scale(form->morph_bounds[i].max, morph_weights[i]);
        offsets = (box3){v3_add(offsets.min, v3_min(a, b)), v3_add(offsets.max, v3_max(a, b))};
    }
    // A skinned vertex is a mean of its joints' results, so it lies in the box round them all.
    bool skinned = bones && form->joint_count;
    box3 posed = box3_empty();
    for (int i = 0; i < (skinned ? form->joint_count : 1); i++) {
        box3 moved = skinned ? form->joint_bounds[i] : form->bounds;
        if (box3_is_empty(moved)) continue;
        moved = (box3){v3_add(moved.min, offsets.min), v3_add(moved.max, offsets.max)};
        if (skinned) {
            mat4 bone = m4_from(bones + 16 * i, row_major);
            moved = box3_transform(moved, &bone);
        }
        posed = box3_union(posed, moved);
    }
    return posed;
}

int gn_shape_level(const shape *form, double tolerance) {
    int level = 0;
    while (level + 1 < form->level_count && form->levels[level + 1].error <= tolerance) level++;
    return level;
}
