// Keeps a set's tree of boxes in step with its casters, and searches it.
#pragma once
#include "shadow/scene/casters.h"

// For a caster that is new, or has a new index.
void gn_give_leaf(caster_set *set, int index);
void gn_drop_leaf(caster_set *set, int leaf);
// For one whose bounds have changed.
void gn_move_leaf(caster_set *set, const caster *item);
// After those. It also finds the set's bounds.
bool gn_refresh_caster_tree(gn_host *host, caster_set *set);

// Visits the casters whose bounds, and the boxes round them, pass a test. It may grow stricter.
typedef struct caster_walk {
    const caster_set *set;
    bool (*wanted)(const void *user, box3 bounds);
    const void *user;
    int next; // in the set's order
} caster_walk;

// NULL after the last.
const caster *gn_next_caster(caster_walk *walk);
