// The tree of boxes, against a plain list.
#include "geometry/box_tree.h"
#include "random.h"
#include "unit.h"

enum { MOST_LEAVES = 1100 };

typedef struct search {
    vec3 centre;
    double reach;
    int *tests;
} search;

static bool in_reach(const void *user, box3 bounds) {
    const search *sphere = user;
    ++*sphere->tests;
    return !box3_is_empty(bounds) && box3_distance(bounds, sphere->centre) <= sphere->reach;
}

static void finds_what_a_list_does_as_leaves_move(void **state) {
    static const int counts[] = {0, 1, 2, 4, 5, 16, MOST_LEAVES, 17, 64, 65};
    gn_host host = {0};
    box_tree tree = {0};
    box3 list[MOST_LEAVES];
    dice die = {1};
    for (int round = 0; round < 4 * COUNT_OF(counts); round++) {
        int count = counts[round / 4], tests = 0;
        bool fresh = round % 4 == 0;
        if (fresh) assert_true(gn_tree_resize(&host, &tree, count));
        box3 all = box3_empty();
        for (int i = 0; i < count; i++) {
            if (fresh || one_in(&die, 5)) {
                list[i] = one_in(&die, 10) ? box3_empty()
                                           : box3_around(random_around(&die, 10), (vec3){1, 1, 1});
                gn_tree_set(&tree, i, list[i]);
            }
            all = box3_union(all, list[i]);
        }
        box3 root = gn_tree_refresh(&tree);
        assert_true(v3_equal(root.min, all.min) && v3_equal(root.max, all.max));

        search sphere = {random_around(&die, 10), 7, &tests};
        int found = -1;
        for (int i = 0; i < count; i++)
            if (in_reach(&sphere, list[i])) {
                found = gn_tree_find(&tree, found + 1, in_reach, &sphere);
                assert_int_equal(found, i);
            }
        assert_int_equal(gn_tree_find(&tree, found + 1, in_reach, &sphere), count);
    }
    gn_tree_free(&host, &tree);
}

static void one_of_many_takes_few_tests(void **state) {
    gn_host host = {0};
    box_tree tree = {0};
    assert_true(gn_tree_resize(&host, &tree, 4096));
    for (int i = 0; i < 4096; i++)
        gn_tree_set(&tree, i, box3_around((vec3){i, 0, 0}, (vec3){0.1, 0.1, 0.1}));
    gn_tree_refresh(&tree);
    int tests = 0;
    assert_int_equal(gn_tree_find(&tree, 0, in_reach, &(search){{4095, 0, 0}, 0.1, &tests}), 4095);
    assert_int_equal(tests, 1 + 6 * TREE_BRANCHES);
    gn_tree_free(&host, &tree);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(finds_what_a_list_does_as_leaves_move),
                                       cmocka_unit_test(one_of_many_takes_few_tests)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
