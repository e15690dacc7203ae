#include "shadow/scene/caster_tree.h"

// Newcomers take spare leaves, in no order, until those run out.
enum { CASTERS_PER_SPARE_LEAF = 64 };

void gn_give_leaf(caster_set *set, int index) {
    caster *item = &set->all.items[index];
    if (item->leaf < 0) {
        int spare = set->leaves_wanted++;
        if (spare >= set->order.count) return; // it gets one when the tree is built again
        item->leaf = spare;
    }
    set->order.items[item->leaf].index = index;
}

void gn_drop_leaf(caster_set *set, int leaf) {
    set->order.items[leaf].index = -1;
    gn_tree_set(&set->tree, leaf, box3_empty());
}

void gn_move_leaf(caster_set *set, const caster *item) {
    if (item->leaf >= 0) gn_tree_set(&set->tree, item->leaf, item->bounds);
    set->moves_since_sort++;
}

static bool sort_by_place(gn_host *host, caster_set *set) {
    int count = set->all.count;
    if (!RESIZE(host, &set->order, count)) return false;
    box3 all = box3_empty();
    for (int i = 0; i < count; i++) all = box3_union(all, set->all.items[i].bounds);
    double big = v3_length(box3_half_size(all)) / 8; // these would swell their neighbours' boxes
    for (int i = 0; i < count; i++) {
        box3 bounds = set->all.items[i].bounds;
        bool apart = !(v3_length(box3_half_size(bounds)) < big);
        set->order.items[i] = (keyed){apart ? 0 : gn_spatial_key(box3_centre(bounds), all), i};
    }
    return gn_sort(host, &set->order);
}

static bool build_tree(gn_host *host, caster_set *set) {
    int count = set->all.count, leaves = count + count / CASTERS_PER_SPARE_LEAF + TREE_BRANCHES;
    if (!sort_by_place(host, set) || !RESIZE(host, &set->order, leaves) ||
        !gn_tree_resize(host, &set->tree, leaves))
        return false;
    for (int i = 0; i < count; i++) {
        caster *item = &set->all.items[set->order.items[i].index];
        item->leaf = i;
        gn_tree_set(&set->tree, i, item->bounds);
    }
    for (int i = count; i < leaves; i++) gn_drop_leaf(set, i);
    set->leaves_wanted = count;
    set->moves_since_sort = 0;
    return true;
}

bool gn_refresh_caster_tree(gn_host *host, caster_set *set) {
    // The tree's boxes spread as casters wander, so it is built again now and then.
    bool scattered = set->moves_since_sort > 16 * set->all.count;
    bool full = set->leaves_wanted > set->order.count;
    if ((full || scattered) && !build_tree(host, set)) return false;
    set->bounds = gn_tree_refresh(&set->tree);
    return true;
}

const caster *gn_next_caster(caster_walk *walk) {
    const caster_set *set = walk->set;
    for (int leaf; (leaf = gn_tree_find(&set->tree, walk->next, walk->wanted, walk->user)) <
                   set->tree.leaf_count;) {
        walk->next = leaf + 1;
        if (set->order.items[leaf].index >= 0) return &set->all.items[set->order.items[leaf].index];
    }
    return NULL;
}
