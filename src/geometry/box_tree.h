// A bounding volume hierarchy with no pointers: a row of boxes, and above it rows that each have a
// box round every four below. Near boxes should be neighbours in the row.
#pragma once
#include "base/host.h"
#include "base/maths.h"

enum { TREE_BITS = 2, TREE_BRANCHES = 1 << TREE_BITS, MAX_TREE_LEVELS = 16 };

typedef struct box_tree {
    ARRAY(box3) boxes; // level by level, from the leaves up to the root
    ARRAY(bool) stale; // for each box; a leaf never is
    int starts[MAX_TREE_LEVELS + 1];
    int level_count, leaf_count;
} box_tree;

// Every leaf must then be set.
bool gn_tree_resize(gn_host *host, box_tree *tree, int leaf_count);
void gn_tree_set(box_tree *tree, int leaf, box3 bounds);
// Brings the levels up to date with the leaves, and returns the bounds of them all.
box3 gn_tree_refresh(box_tree *tree);
// The first leaf from `leaf` on that passes the test, or leaf_count. A box that fails the test must
// hold none that would pass.
int gn_tree_find(const box_tree *tree, int leaf, bool (*wanted)(const void *user, box3 bounds),
                 const void *user);
void gn_tree_free(gn_host *host, box_tree *tree);
