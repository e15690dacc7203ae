#include "geometry/box_tree.h"

bool gn_tree_resize(gn_host *host, box_tree *tree, int leaf_count) {
    int total = 0;
    tree->leaf_count = leaf_count;
    tree->level_count = 0;
    for (int row = leaf_count; row > 0; row = row > 1 ? divide_up(row, TREE_BRANCHES) : 0)
        tree->starts[++tree->level_count] = total += row;
    if (!RESIZE(host, &tree->boxes, total) || !RESIZE(host, &tree->stale, total)) return false;
    for (int i = 0; i < total; i++) tree->stale.items[i] = i >= leaf_count;
    return true;
}

void gn_tree_set(box_tree *tree, int leaf, box3 bounds) {
    tree->boxes.items[leaf] = bounds;
    for (int level = 1; level < tree->level_count; level++) {
        bool *stale = &tree->stale.items[tree->starts[level] + (leaf >> TREE_BITS * level)];
        if (*stale) return;
        *stale = true;
    }
}

static box3 refresh_box(box_tree *tree, int level, int index) {
    int at = tree->starts[level] + index;
    if (tree->stale.items[at]) {
        int below = tree->starts[level] - tree->starts[level - 1];
        box3 bounds = box3_empty();
        for (int i = index * TREE_BRANCHES; i < int_min((index + 1) * TREE_BRANCHES, below); i++)
            bounds = box3_union(bounds, refresh_box(tree, level - 1, i));
        tree->boxes.items[at] = bounds;
        tree->stale.items[at] = false;
    }
    return tree->boxes.items[at];
}

box3 gn_tree_refresh(box_tree *tree) {
    return tree->level_count ? refresh_box(tree, tree->level_count - 1, 0) : box3_empty();
}

int gn_tree_find(const box_tree *tree, int leaf, bool (*wanted)(const void *user, box3 bounds),
                 const void *user) {
    while (leaf < tree->leaf_count) {
        // Each box is tested once: when the search reaches its first leaf.
        int level = 0;
        while (level + 1 < tree->level_count && (leaf >> TREE_BITS * level) % TREE_BRANCHES == 0)
            level++;
        while (wanted(user, tree->boxes.items[tree->starts[level] + (leaf >> TREE_BITS * level)]))
            if (level-- == 0) return leaf;
        leaf += 1 << TREE_BITS * level;
    }
    return tree->leaf_count;
}

void gn_tree_free(gn_host *host, box_tree *tree) {
    gn_release(host, tree->boxes.items);
    gn_release(host, tree->stale.items);
}
