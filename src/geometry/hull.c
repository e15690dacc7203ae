#include "geometry/hull.h"

void gn_hull_find_planes(hull *solid) {
    const vec3 *corners = solid->corners;
    for (int face = 0; face < 6; face++) {
        int axis = 1 << face / 2, u = 1 << (face / 2 + 1) % 3, v = 1 << (face / 2 + 2) % 3;
        int base = face % 2 ? axis : 0;
        // The diagonals stay long even where a frustum's near edge is tiny.
        vec3 normal = v3_unit(v3_cross(v3_sub(corners[base | u | v], corners[base]),
                                       v3_sub(corners[base | v], corners[base | u])));
        vec3 inwards = v3_sub(corners[(base ^ axis) | u | v], corners[base | u | v]);
        if (v3_dot(normal, inwards) < 0) normal = v3_scale(normal, -1);
        solid->planes[face] = plane_through(corners[base], normal);
    }
}

// Adds the ends of what is left of each edge of `solid` inside `cutter`.
static int cut_edges(const hull *solid, const hull *cutter, vec3 *points) {
    double inside[8][6];
    for (int corner = 0; corner < 8; corner++)
        for (int face = 0; face < 6; face++)
            inside[corner][face] = plane_at(cutter->planes[face], solid->corners[corner]);
    int count = 0;
    for (int edge = 0; edge < 24; edge++) {
        int from = edge / 3, to = from | 1 << edge % 3;
        double start = 0, end = from == to ? -1 : 1;
        for (int face = 0; face < 6 && start <= end; face++) {
            double a = inside[from][face], b = inside[to][face];
            if (a < 0 && b < 0)
                end = -1;
            else if (a < 0)
                start = greater(start, a / (a - b));
            else if (b < 0)
                end = lesser(end, a / (a - b));
        }
        if (start > end) continue;
        vec3 along = v3_sub(solid->corners[to], solid->corners[from]);
        points[count++] = v3_step(solid->corners[from], along, start);
        points[count++] = v3_step(solid->corners[from], along, end);
    }
    return count;
}

int gn_hull_overlap(const hull *a, const hull *b, vec3 points[MAX_OVERLAP_POINTS]) {
    int count = cut_edges(a, b, points);
    return count + cut_edges(b, a, points + count);
}
