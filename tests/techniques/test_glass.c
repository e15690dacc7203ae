// Coloured shadows, under a light straight above.
#include "studio.h"

static const gn_caster cyan = {.transmit = {0.1f, 0.9f, 0.9f}},
                       yellow = {.transmit = {0.9f, 0.9f, 0.1f}};
static const vec3 green = {0.09, 0.81, 0.09};

static studio *under_light(void **state, studio_path path, gn_light_type type,
                           gn_technique technique, float size) {
    studio *s = studio_clear(state, path);
    studio_look_down(s, 3);
    studio_light(s, (gn_light){.type = type,
                               .technique = technique,
                               .position = {0, 30, 0},
                               .direction = {0, -1, 0},
                               .cone = 0.3f,
                               .size = type == GN_SUN ? size : 30 * size});
    return s;
}

// Yellow at a height of 4 and cyan at 2, with white shelves above both and between them.
static void check_two_panes(studio *s, bool cyan_first) {
    for (int i = 0; i < 2; i++) {
        if (cyan_first == !i)
            studio_add(s, plate(-1, 2.5, -2.5, 2.5, 2), NULL, cyan);
        else
            studio_add(s, plate(-2.5, 1, -2.5, 2.5, 4), NULL, yellow);
    }
    studio_add(s, plate(-0.6, 0.6, -2, -1, 3), NULL, (gn_caster){0});
    studio_add(s, plate(-0.6, 0.6, 1, 2, 5), NULL, (gn_caster){0});
    studio_shoot(s);
    assert_shade(s, on_floor(0, 0), green, 0.02);
    assert_shade(s, on_floor(1.8, 0), v3_from(cyan.transmit), 0.02);
    assert_shade(s, on_floor(-1.8, 0), v3_from(yellow.transmit), 0.02);
    assert_shade(s, ((vec3){0, 3, -1.5}), v3_from(yellow.transmit), 0.02);
    assert_shade(s, ((vec3){0, 5, 1.5}), grey(1), 0.02);
}

static void panes_tint_only_what_is_behind_them(void **state) {
    for (gn_technique technique = 0; technique <= GN_VOLUME; technique++)
        for (int i = 0; i < 2 * PATHS; i++)
            check_two_panes(under_light(state, i / 2, GN_SUN, technique, 0.005f), i % 2);
}

static void lamps_tint_too(void **state) {
    for (gn_light_type type = GN_SPOT; type <= GN_POINT; type++) {
        check_two_panes(under_light(state, BY_MASK, type, GN_SOFT, 0.005f), true);
        check_two_panes(under_light(state, BY_MASK, type, GN_VOLUME, 0), false);
    }
}

// The threads are in one face of the lamp's cube and the floor behind them in another, so a probe
// on the floor cannot tell what is over a thread beside it.
static void threads_before_a_far_floor_are_tinted(void **state) {
    studio *s = studio_clear(state, BY_MASK);
    studio_look_down(s, 3);
    studio_light(
        s, (gn_light){
               .type = GN_POINT, .position = {-4, 9, 0}, .direction = {0, -1, 0}, .size = 0.01f});
    studio_add(s, plate(-2.9, 0, -1, 1, 8.5), NULL, cyan);
    const double pixel = 6.0 / SIDE;
    for (int i = 0; i < 4; i++)
        studio_add(s, plate(17 * i * pixel, (17 * i + 1) * pixel, -1, 1, 8), NULL,
                   (gn_caster){.role = GN_RECEIVE_ONLY});
    studio_shoot(s);
    for (int i = 0; i < 4; i++)
        for (int row = -20; row < 20; row++)
            assert_shade(s, ((vec3){(17 * i + 0.5) * pixel, 8, (row + 0.5) * pixel}),
                         v3_from(cyan.transmit), 0.02);
}

// The sun's disc is 0.3 in radius there, so its rim misses both from their middles.
static void small_panes_and_holes_show_in_a_wide_penumbra(void **state) {
    const double half = 0.15, share = 4 * half * half / (PI * 0.3 * 0.3);
    const gn_caster red = {.transmit = {1, 0, 0}};
    studio *s = under_light(state, BY_MASK, GN_SUN, GN_SOFT, 0.1f);
    studio_add(s, plate(-1.5 - half, -1.5 + half, -half, half, 3), NULL, red);
    studio_add(s, plate(0.5, 1.5 - half, -1, 1, 3), NULL, red);
    studio_add(s, plate(1.5 + half, 2.5, -1, 1, 3), NULL, red);
    studio_add(s, plate(1.5 - half, 1.5 + half, -1, -half, 3), NULL, red);
    studio_add(s, plate(1.5 - half, 1.5 + half, half, 1, 3), NULL, red);
    studio_shoot(s);
    assert_shade(s, on_floor(-1.5, 0), ((vec3){1, 1 - share, 1 - share}), 0.15);
    assert_shade(s, on_floor(1.5, 0), ((vec3){1, share, share}), 0.15);
}

static void more_panes_than_layers_still_multiply(void **state) {
    studio *s = under_light(state, BY_MASK, GN_SUN, GN_SOFT, 0.005f);
    for (int i = 1; i <= 5; i++)
        studio_add(s, plate(-2, 2, -2, 2, i), NULL,
                   (gn_caster){.transmit = {1, 0.9f, 0.5f}, .opacity = 0.5f});
    studio_shoot(s);
    assert_shade(s, on_floor(0, 0), ((vec3){1, pow(0.95, 5), pow(0.75, 5)}), 0.02);
}

static int pixels_in_tinted_edge(void **state, double height) {
    studio *s = under_light(state, BY_MASK, GN_SUN, GN_SOFT, 0.08f);
    studio_add(s, plate(-2.5, 0, -2.5, 2.5, height), NULL, cyan);
    studio_shoot(s);
    int count = 0;
    for (int x = SIDE / 3; x < SIDE; x++)
        count += s->pixels[SIDE / 2][x][0] > 40 && s->pixels[SIDE / 2][x][0] < 240;
    return count;
}

static void tints_soften_with_distance(void **state) {
    assert_in_range(pixels_in_tinted_edge(state, 0.5), 0, 4);
    assert_in_range(pixels_in_tinted_edge(state, 6), 15, 26); // the whole penumbra is 24
}

static int draws_for_pieces(void **state, int count) {
    studio *s = under_light(state, BY_MASK, GN_SUN, GN_SOFT, 0.005f);
    gn_caster piece = {0};
    for (int i = 0; i < count; i++) {
        mat4 to_world =
            scaled_and_moved((vec3){4.0 / count, 1, 1}, (vec3){4.0 * i / count - 2, 0, 0});
        piece.transmit[0] = piece.transmit[1] = piece.transmit[2] =
            ((float)i + 0.5f) / (float)count;
        piece.mesh = studio_add(s, plate(0, 1, -2, 2, 0.5), &to_world, piece)->mesh;
    }
    studio_shoot(s);
    assert_shade(s, on_floor(-1, 0), grey(0.25), 0.02);
    assert_shade(s, on_floor(1, 0), grey(0.75), 0.02);
    s->lights->version++;
    studio_draw(s);
    return gn_query(s->gn).draws;
}

static void pieces_of_many_colours_share_draws(void **state) {
    int few = draws_for_pieces(state, 2);
    assert_in_range(draws_for_pieces(state, 4 * 42), 1, few + 1); // a survey may fall due
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(panes_tint_only_what_is_behind_them),
        cmocka_unit_test(lamps_tint_too),
        cmocka_unit_test(small_panes_and_holes_show_in_a_wide_penumbra),
        cmocka_unit_test(threads_before_a_far_floor_are_tinted),
        cmocka_unit_test(more_panes_than_layers_still_multiply),
        cmocka_unit_test(tints_soften_with_distance),
        cmocka_unit_test(pieces_of_many_colours_share_draws)};
    return RUN_ON_BOTH_APIS(tests);
}
