#include "geometry/silhouette.h"

static void find_facing(vec4 source, int only_facing, silhouette *found) {
    const vec3 *points = found->points.items;
    const uint32_t *corners = found->indices->items;
    for (int i = 0; i < found->facing.count; i++, corners += 3) {
        vec3 first = points[corners[0]];
        vec3 normal =
            v3_cross(v3_sub(points[corners[1]], first), v3_sub(points[corners[2]], first));
        // A triangle with no area must not leave a hole, so it too takes a side.
        int facing = v3_dot(normal, v3_step(v4_xyz(source), first, -source.w)) < 0 ? -1 : 1;
        found->facing.items[i] = (int8_t)(facing == -only_facing ? 0 : facing);
    }
}

bool gn_find_silhouette(gn_host *host, const adjacency *links, vec4 source, int only_facing,
                        silhouette *found) {
    if (!RESIZE(host, &found->facing, found->indices->count / 3)) return false;
    find_facing(source, only_facing, found);
    found->edges.count = 0;
    for (int i = 0, use = 0; i < links->edges.count; i++) {
        const mesh_edge *edge = &links->edges.items[i];
        int layers = 0;
        for (; use < edge->end_use; use++) {
            int code = links->uses.items[use];
            layers += found->facing.items[code / 2] * (code % 2 ? -1 : 1);
        }
        if (!layers) continue;
        silhouette_edge kept = layers > 0 ? (silhouette_edge){edge->from, edge->to, layers}
                                          : (silhouette_edge){edge->to, edge->from, -layers};
        if (!APPEND(host, &found->edges, kept)) return false;
    }
    return true;
}

void gn_silhouette_free(gn_host *host, silhouette *found) {
    gn_release(host, found->points.items);
    gn_release(host, found->facing.items);
    gn_release(host, found->edges.items);
}
