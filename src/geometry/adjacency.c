#include "geometry/adjacency.h"

#include "base/keys.h"

static bool sort_half_edges(gn_host *host, const index_array *indices, keyed_array *halves) {
    if (!RESIZE(host, halves, indices->count)) return false;
    for (int i = 0; i < indices->count; i++) {
        uint64_t from = indices->items[i], to = indices->items[i % 3 == 2 ? i - 2 : i + 1];
        halves->items[i] =
            (keyed){from < to ? from << 32 | to : to << 32 | from, i / 3 * 2 + (from > to)};
    }
    return gn_sort(host, halves);
}

bool gn_adjacency_build(gn_host *host, const index_array *indices, adjacency *out) {
    *out = (adjacency){0};
    keyed_array halves = {0};
    bool ok = sort_half_edges(host, indices, &halves) && RESIZE(host, &out->uses, halves.count);
    for (int i = 0; ok && i < halves.count; i++) {
        uint64_t key = halves.items[i].key;
        out->uses.items[i] = halves.items[i].index;
        mesh_edge edge = {(uint32_t)(key >> 32), (uint32_t)key, i + 1};
        if (i + 1 == halves.count || halves.items[i + 1].key != key)
            ok = APPEND(host, &out->edges, edge);
    }
    gn_release(host, halves.items);
    return ok;
}

void gn_adjacency_free(gn_host *host, adjacency *links) {
    gn_release(host, links->edges.items);
    gn_release(host, links->uses.items);
    *links = (adjacency){0};
}
