// Half-edge collapses in rounds, cheapest first. A collapse's error is how far the vertex that
// goes lies from the faces that replace it, on top of the error already in its neighbourhood.
// Unlike an averaged quadric, that keeps thin things, whose shadows matter as much as any.
#include "geometry/simplify.h"

#include <string.h>

enum { WIDEST_FAN = 24 }; // wider ones would make the search quadratic

typedef struct vertex_state {
    int first, count; // its fan
    uint32_t target;  // the neighbour that it would collapse onto
    float error;      // of the faces round it
    float cost;       // the error after that collapse
    bool stale;       // its fan changed since `target` was chosen
} vertex_state;

bool gn_simplifier_start(simplifier *work, gn_host *host, const welded_mesh *mesh) {
    *work = (simplifier){.host = host, .mesh = mesh};
    work->vertices = gn_allocate(host, (size_t)mesh->vertex_count, sizeof *work->vertices);
    int count = mesh->indices.count;
    if (!work->vertices || !RESIZE(host, &work->indices, count) ||
        !RESIZE(host, &work->fans, count))
        return false;
    for (int i = 0; i < count; i++) work->indices.items[i] = mesh->indices.items[i];
    for (int i = 0; i < mesh->vertex_count; i++) work->vertices[i].stale = true;
    return true;
}

// Lists, for each vertex, the corners (positions in `indices`) at which it stands.
static void gather_fans(simplifier *work) {
    vertex_state *vertices = work->vertices;
    const uint32_t *indices = work->indices.items;
    for (int i = 0; i < work->mesh->vertex_count; i++) vertices[i].count = 0;
    for (int i = 0; i < work->indices.count; i++) vertices[indices[i]].count++;
    for (int i = 0, first = 0; i < work->mesh->vertex_count; i++) {
        vertices[i].first = first;
        first += vertices[i].count;
        vertices[i].count = 0;
    }
    for (int i = 0; i < work->indices.count; i++) {
        vertex_state *vertex = &vertices[indices[i]];
        work->fans.items[vertex->first + vertex->count++] = i;
    }
}

// The far edges of the faces round a vertex, relative to it.
typedef struct fan {
    int count;
    uint32_t from[WIDEST_FAN], to[WIDEST_FAN];
    vec3 a[WIDEST_FAN], b[WIDEST_FAN], normal[WIDEST_FAN]; // normals are of unit length
} fan;

static uint32_t corner_after(const simplifier *work, int corner, int steps) {
    return work->indices.items[corner - corner % 3 + (corner + steps) % 3];
}

// False if the vertex must stay: it is on a border, or its fan is too wide.
static bool read_fan(const simplifier *work, uint32_t vertex, fan *out) {
    const vertex_state *state = &work->vertices[vertex];
    if (state->count < 4 || state->count > WIDEST_FAN) return false;
    vec3 centre = welded_position(work->mesh, vertex);
    uint64_t balance = 0;
    out->count = state->count;
    for (int i = 0; i < state->count; i++) {
        int corner = work->fans.items[state->first + i];
        out->from[i] = corner_after(work, corner, 1);
        out->to[i] = corner_after(work, corner, 2);
        balance += hash_mix(1, out->from[i]) - hash_mix(1, out->to[i]);
        out->a[i] = v3_sub(welded_position(work->mesh, out->from[i]), centre);
        out->b[i] = v3_sub(welded_position(work->mesh, out->to[i]), centre);
        vec3 normal = v3_cross(out->a[i], out->b[i]);
        out->normal[i] = v3_scale(normal, 1 / greater(v3_length(normal), 1e-300));
    }
    return balance == 0;
}

// How far the surface moves if the fan's centre slides to the start of one of its edges: for each
// face, the lesser of the gaps between the old and the new plane at the two ends of the slide.
static double collapse_error(const fan *around, int onto, double give_up) {
    vec3 target = around->a[onto];
    double worst = 0;
    for (int i = 0; i < around->count && worst < give_up; i++) {
        if (around->from[i] == around->from[onto] || around->to[i] == around->from[onto]) continue;
        vec3 normal = v3_cross(v3_sub(around->a[i], target), v3_sub(around->b[i], target));
        double area = v3_length(normal);
        if (!(v3_dot(normal, around->normal[i]) > 0.5 * area)) return HUGE_VAL; // it would fold
        worst = greater(worst, lesser(fabs(v3_dot(around->normal[i], target)),
                                      fabs(v3_dot(normal, target)) / area));
    }
    return worst;
}

static void choose_collapse(simplifier *work, uint32_t vertex) {
    vertex_state *state = &work->vertices[vertex];
    fan around;
    double best = HUGE_VAL;
    int choices = read_fan(work, vertex, &around) ? around.count : 0;
    for (int i = 0; i < choices; i++) {
        double error = collapse_error(&around, i, best);
        if (error >= best) continue;
        best = error;
        state->target = around.from[i];
    }
    // Errors of successive collapses seldom point the same way, so they add as squares do.
    state->cost = (float)sqrt(best * best + (double)state->error * state->error);
    state->stale = false;
}

static void collapse(simplifier *work, uint32_t vertex) {
    vertex_state *state = &work->vertices[vertex];
    state->stale = true;
    for (int i = 0; i < state->count; i++) {
        int corner = work->fans.items[state->first + i];
        vertex_state *neighbour = &work->vertices[corner_after(work, corner, 1)];
        neighbour->stale = true;
        neighbour->error = (float)greater(neighbour->error, state->cost);
        work->indices.items[corner] = state->target;
    }
}

static void drop_collapsed_triangles(index_array *indices) {
    int kept = 0;
    for (int i = 0; i < indices->count; i += 3) {
        const uint32_t *corner = indices->items + i;
        if (corner[0] == corner[1] || corner[1] == corner[2] || corner[2] == corner[0]) continue;
        memmove(indices->items + kept, corner, 3 * sizeof *corner);
        kept += 3;
    }
    indices->count = kept;
}

// Collapses vertices of which no two share a face.
static bool simplify_once(simplifier *work, double error) {
    gather_fans(work);
    work->collapses.count = 0;
    for (int i = 0; i < work->mesh->vertex_count; i++) {
        vertex_state *state = &work->vertices[i];
        if (state->stale) choose_collapse(work, (uint32_t)i);
        if (!(state->cost <= error)) continue;
        keyed candidate = {(uint64_t)(state->cost / error * 255), i};
        if (!APPEND(work->host, &work->collapses, candidate)) return false;
    }
    if (!gn_sort(work->host, &work->collapses)) return false;
    for (int i = 0; i < work->collapses.count; i++) {
        int vertex = work->collapses.items[i].index;
        if (!work->vertices[vertex].stale) collapse(work, (uint32_t)vertex);
    }
    drop_collapsed_triangles(&work->indices);
    return true;
}

bool gn_simplify(simplifier *work, double error) {
    for (int before = work->indices.count; before > 0; before = work->indices.count) {
        if (!simplify_once(work, error)) return false;
        if (before - work->indices.count <= before / 32) break;
    }
    return true;
}

void gn_simplifier_free(simplifier *work) {
    gn_release(work->host, work->indices.items);
    gn_release(work->host, work->vertices);
    gn_release(work->host, work->fans.items);
    gn_release(work->host, work->collapses.items);
}
