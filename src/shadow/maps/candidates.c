// It goes down the tree a level at a time, so that no box's test waits for another's.
#include "shadow/maps/candidates.h"

static void keep_dirty(const cull_region *region, const box3 *boxes, candidate_array *found) {
    candidate *items = found->items;
    int count = found->count, kept = 0;
    for (int i = 0; i < count; i++) items[i].cells = cells_under(region, boxes[items[i].index]);
    for (int i = 0; i < count; i++) {
        items[kept] = items[i];
        kept += gn_dirty_touches(region->dirty, items[i].cells);
    }
    found->count = kept;
}

// Replaces each box with those under it, of a level that has so many.
static bool open_boxes(gn_host *host, candidate_array *found, int level_size) {
    if (!RESIZE(host, found, found->count * TREE_BRANCHES)) return false;
    for (int i = found->count - 1; i >= 0; i--)
        found->items[i].index =
            found->items[i >> TREE_BITS].index * TREE_BRANCHES + i % TREE_BRANCHES;
    while (found->count && found->items[found->count - 1].index >= level_size) found->count--;
    return true;
}

bool gn_find_candidates(gn_host *host, const caster_set *set, const cull_region *region,
                        candidate_array *found) {
    const box_tree *tree = &set->tree;
    found->count = 0;
    if (tree->level_count && !APPEND(host, found, (candidate){0})) return false;
    for (int level = tree->level_count - 1; level >= 0; level--) {
        if (!open_boxes(host, found, tree->starts[level + 1] - tree->starts[level])) return false;
        keep_dirty(region, tree->boxes.items + tree->starts[level], found);
    }
    for (int i = 0; i < found->count; i++) {
        found->items[i].index = set->order.items[found->items[i].index].index;
        fetch_ahead(&set->all.items[found->items[i].index], sizeof(caster));
    }
    return true;
}
