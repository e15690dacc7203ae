// Packing, dirty regions and keys, against plain grids and lists.
#include "geometry/dirty.h"
#include "geometry/packer.h"
#include "random.h"
#include "unit.h"

static bool rects_meet(rect a, rect b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

static void slots_are_apart_inside_and_about_the_size_asked(void **state) {
    enum { MOST_SLOTS = 300 };
    for (int seed = 0; seed < 60; seed++) {
        dice die = {seed};
        int width = 256 << seed % 6,
            height = PACKER_CELL_HEIGHT * (8 + random_below(&die, PACKER_ROWS - 7));
        packer atlas;
        gn_packer_reset(&atlas, width, height);
        rect slots[MOST_SLOTS];
        int count = 0;
        for (int i = 0; i < MOST_SLOTS; i++) {
            if (i % 100 == 99) { // half of them go, as when lights do
                gn_packer_reset(&atlas, width, height);
                count /= 2;
                for (int k = 0; k < count; k++) gn_packer_take(&atlas, slots[k]);
            }
            double share_x = exp(random_between(&die, -6, 0.3)),
                   share_y = exp(random_between(&die, -6, 0.3));
            rect slot = gn_packer_place(&atlas, share_x * width, share_y * height);
            if (!i) assert_false(rect_is_empty(slot));
            if (rect_is_empty(slot)) continue;
            assert_true(slot.x >= 0 && slot.y >= 0 && slot.x + slot.width <= width &&
                        slot.y + slot.height <= height);
            for (int k = 0; k < count; k++) assert_false(rects_meet(slot, slots[k]));
            if (share_x > 0.02 && share_x < 1 && share_y * height > 160 && share_y < 0.6)
                assert_near(rect_area(slot) / (share_x * width * share_y * height), 1, 0.15);
            slots[count++] = slot;
        }
    }
}

static void equal_slots_fill_the_atlas(void **state) {
    packer atlas;
    gn_packer_reset(&atlas, 1024, 512);
    for (int i = 0; i < 8 * 8; i++)
        assert_int_equal(rect_area(gn_packer_place(&atlas, 128, 64)), 128 * 64);
    assert_true(rect_is_empty(gn_packer_place(&atlas, 1, 1)));
}

static rect random_cells(dice *die) {
    int most = one_in(die, 8) ? DIRTY_GRID : 20;
    rect cells = {.width = 1 + random_below(die, most)};
    cells.height = 1 + random_below(die, most);
    cells.x = random_below(die, DIRTY_GRID - cells.width + 1);
    cells.y = random_below(die, DIRTY_GRID - cells.height + 1);
    return cells;
}

static rect cell_at(int index) {
    return (rect){index % DIRTY_GRID, index / DIRTY_GRID, 1, 1};
}

static void dirty_cells_are_patched_and_cleared_once(void **state) {
    enum { CELLS = DIRTY_GRID * DIRTY_GRID };
    for (int seed = 0; seed < 40; seed++) {
        dice die = {seed};
        dirty_region region = {0};
        bool dirty[CELLS] = {false};
        for (int added = 0; added < seed % 20; added++) {
            rect cells = random_cells(&die);
            gn_dirty_add(&region, cells);
            for (int i = 0; i < CELLS; i++) dirty[i] |= rects_meet(cells, cell_at(i));
        }
        assert_true(region.patch_count <= MAX_DIRTY_PATCHES);
        rect caster = random_cells(&die);
        bool touched = false, drawn = false;
        for (int k = 0; k < region.patch_count; k++) drawn |= gn_dirty_draws(&region, k, caster);
        for (int i = 0; i < CELLS; i++) {
            bool patched = false;
            for (int k = 0; k < region.patch_count; k++)
                patched |= rects_meet(region.patches[k], cell_at(i));
            assert_true(patched || !dirty[i]);
            touched |= dirty[i] && rects_meet(caster, cell_at(i));
        }
        assert_int_equal(drawn, touched);
        for (rect cells; !rect_is_empty(cells = gn_dirty_take(&region));)
            for (int i = 0; i < cells.width * cells.height; i++) {
                bool *cell =
                    &dirty[(cells.y + i / cells.width) * DIRTY_GRID + cells.x + i % cells.width];
                assert_true(*cell);
                *cell = false;
            }
        for (int i = 0; i < CELLS; i++) assert_false(dirty[i]);
    }
}

static void only_cells_in_holes_are_left_out(void **state) {
    int trimmed = 0;
    for (int seed = 0; seed < 2000; seed++) {
        dice die = {seed};
        dirty_region region = {.hole_count = 1 + seed % MAX_DIRTY_HOLES};
        for (int k = 0; k < region.hole_count; k++)
            region.holes[k] = rect_union(random_cells(&die), random_cells(&die));
        rect cells = random_cells(&die), needed = gn_dirty_needed(&region, cells);
        assert_true(rect_is_empty(needed) || rect_holds(cells, needed));
        assert_true(rect_is_empty(needed) || !rect_holds(region.holes[0], cells));
        trimmed += !rect_is_empty(needed) && rect_area(needed) < rect_area(cells);
        for (int i = 0; i < cells.width * cells.height; i++) {
            rect cell = {cells.x + i % cells.width, cells.y + i / cells.width, 1, 1};
            bool served = rect_holds(needed, cell);
            for (int k = 0; k < region.hole_count; k++) served |= rect_holds(region.holes[k], cell);
            assert_true(served);
        }
    }
    assert_true(trimmed > 50);
}

static void sorting_is_stable(void **state) {
    gn_host host = {0};
    keyed_array array = {0};
    for (int seed = 0; seed < 50; seed++) {
        dice die = {seed};
        assert_true(RESIZE(&host, &array, 7 * seed));
        uint64_t sum = 0;
        for (int i = 0; i < array.count; i++) {
            array.items[i] = (keyed){(uint64_t)random_below(&die, 40) * 0x10203 << seed % 43, i};
            sum += hash_mix(array.items[i].key, i);
        }
        assert_true(gn_sort(&host, &array));
        for (int i = 0; i < array.count; i++) {
            const keyed *item = &array.items[i];
            sum -= hash_mix(item->key, item->index);
            if (i)
                assert_true(item[-1].key < item->key ||
                            (item[-1].key == item->key && item[-1].index < item->index));
        }
        assert_int_equal(sum, 0);
    }
    gn_release(&host, array.items);
}

static vec3 cell_of_cube(int index) {
    return (vec3){(index & 15) + 0.5, (index >> 4 & 15) + 0.5, (index >> 8) + 0.5};
}

static void spatial_keys_step_from_neighbour_to_neighbour(void **state) {
    gn_host host = {0};
    keyed_array cells = {0};
    assert_true(RESIZE(&host, &cells, 16 * 16 * 16));
    for (int i = 0; i < cells.count; i++)
        cells.items[i] =
            (keyed){gn_spatial_key(cell_of_cube(i), (box3){{0, 0, 0}, {16, 16, 16}}), i};
    assert_true(gn_sort(&host, &cells));
    for (int i = 1; i < cells.count; i++)
        assert_true(v3_distance(cell_of_cube(cells.items[i].index),
                                cell_of_cube(cells.items[i - 1].index)) == 1);
    gn_release(&host, cells.items);
}

// Ids are drawn from few values, so some are 0 and some repeat.
static void ids_pair_up_one_to_one(void **state) {
    enum { MOST = 12 };
    gn_host host = {0};
    id_matcher matcher = {0};
    for (int seed = 0; seed < 500; seed++) {
        dice die = {seed};
        uint32_t before[MOST], now[MOST];
        int before_count = 1 + random_below(&die, MOST), uses[2][MOST] = {{0}};
        int now_count = before_count % MOST + 1;
        for (int i = 0; i < before_count; i++) uses[0][before[i] = random_below(&die, MOST)]++;
        for (int i = 0; i < now_count; i++) uses[1][now[i] = random_below(&die, MOST)]++;
        assert_true(gn_match_ids(&host, &matcher, (id_list){before, sizeof *before, before_count},
                                 (id_list){now, sizeof *now, now_count}));
        assert_false(matcher.same_order);
        for (int i = 0; i < now_count; i++) {
            int former = matcher.before.items[i];
            if (now[i] && uses[0][now[i]] == 1 && uses[1][now[i]] == 1) assert_true(former >= 0);
            if (former < 0) continue;
            assert_int_equal(before[former], now[i]);
            assert_int_equal(matcher.after.items[former], i);
            if (!now[i]) assert_int_equal(former, i);
        }
    }
    gn_matcher_free(&host, &matcher);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slots_are_apart_inside_and_about_the_size_asked),
        cmocka_unit_test(equal_slots_fill_the_atlas),
        cmocka_unit_test(dirty_cells_are_patched_and_cleared_once),
        cmocka_unit_test(only_cells_in_holes_are_left_out),
        cmocka_unit_test(sorting_is_stable),
        cmocka_unit_test(spatial_keys_step_from_neighbour_to_neighbour),
        cmocka_unit_test(ids_pair_up_one_to_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
