// The mask's blur, and the pictures of gn_inspect.
#include "studio.h"

#include <string.h>

// A shadow over x < 0, with a lit shelf above part of it.
static studio *half_in_shade(void **state, gn_technique technique) {
    studio *s = studio_clear(state, BY_MASK);
    studio_look_down(s, 3);
    studio_add(s, plate(-8, 0, -8, 8, 1), NULL, (gn_caster){.role = GN_CAST_ONLY});
    studio_add(s, plate(-2.4, -1.2, -0.6, 0.6, 3), NULL, (gn_caster){0});
    studio_light(s, (gn_light){.technique = technique, .direction = {0, -1, 0}});
    return s;
}

static int grey_pixels_in_row(const studio *s, int row) {
    int count = 0;
    for (int x = 0; x < SIDE; x++) count += s->pixels[row][x][0] > 2 && s->pixels[row][x][0] < 253;
    return count;
}

static void blur_widens_edges_by_its_radius(void **state) {
    const float radii[] = {0, 3, 10, 24};
    for (int i = 0; i < 8; i++) {
        studio *s = half_in_shade(state, i < 4 ? GN_VOLUME : GN_HARD);
        float radius = s->screen.blur = radii[i % 4];
        studio_shoot(s);
        assert_in_range(grey_pixels_in_row(s, 10), 1.6 * radius, 2 * radius);
        if (radius > 0) assert_shade(s, on_floor(0.01, 2), grey(0.55), 0.1);
    }
}

static void blur_does_not_cross_outlines(void **state) {
    studio *s = half_in_shade(state, GN_VOLUME);
    studio_look(s, (vec3){-2, 7, 3}, (vec3){-2, 0, -2}, 100);
    s->lights->direction[0] = 0.01f;
    s->screen.blur = 6;
    studio_shoot(s);
    int lit = 0, grey_pixels = 0;
    for (int y = 60; y < 110; y++)
        for (int x = 45; x < 90; x++) {
            lit += s->pixels[y][x][0] == 255;
            grey_pixels += s->pixels[y][x][0] % 255 != 0;
        }
    assert_in_range(lit, 300, 2000);
    assert_int_equal(grey_pixels, 0);
}

static void inspect(studio *s, gn_picture picture) {
    studio_draw(s);
    assert_int_equal(gn_inspect(s->gn, NULL, picture), GN_OK);
    studio_read(s);
}

static void maps_show_heights_and_glass(void **state) {
    studio *s = half_in_shade(state, GN_PCF);
    studio_add(s, plate(1, 2.5, -1, 1, 2), NULL, (gn_caster){.transmit = {1, 0, 0}});
    inspect(s, GN_SHOW_MAPS);
    int greys[256] = {0}, reds = 0, levels = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const uint8_t *pixel = s->pixels[i / SIDE][i % SIDE];
        greys[pixel[0]] += pixel[0] == pixel[1] && pixel[0] == pixel[2];
        reds += pixel[0] > 100 && pixel[1] < 10;
    }
    for (int level = 1; level < 256; level++) levels += greys[level] > 100;
    assert_in_range(levels, 3, 3 * 4); // the floor and two plates, in each cascade
    assert_in_range(reds, 100, SIDE * SIDE / 4);
}

static void cascades_tint_what_the_light_reaches(void **state) {
    studio *s = half_in_shade(state, GN_PCF);
    s->lights[0] =
        (gn_light){.type = GN_SPOT, .position = {0, 8, 0}, .direction = {0, -1, 0}, .cone = 0.2f};
    inspect(s, GN_SHOW_CASCADES);
    vec3 inside = studio_shade_at(s, on_floor(0.5, 0.5));
    assert_true(inside.x > inside.z + 0.2);
    assert_shade(s, on_floor(2.5, 2.5), grey(1), 0);
}

static void volumes_show_between_caster_and_shadow(void **state) {
    studio *s = studio_clear(state, BY_MASK);
    studio_add(s, plate(-1, 1, -1, 1, 2), NULL, (gn_caster){0});
    studio_light(s, (gn_light){.direction = {0, -1, 0}});
    inspect(s, GN_SHOW_VOLUMES);
    vec3 wall = studio_shade_at(s, (vec3){0, 1, 1});
    assert_true(wall.z < wall.x - 0.1);
    assert_shade(s, on_floor(2.5, 0), grey(1), 0);
    assert_shade(s, ((vec3){0, 2, 0}), grey(1), 0);
}

static void unknown_pictures_are_refused(void **state) {
    studio *s = half_in_shade(state, GN_PCF);
    studio_draw(s);
    assert_int_equal(gn_inspect(s->gn, NULL, (gn_picture)3), GN_BAD_ARGUMENT);
    assert_non_null(strstr(gn_query(s->gn).error, "picture"));
}

// Lit from beneath, it is its own only caster: the map shows no more than the surface itself.
static void a_curved_sheet_is_dark_on_its_far_side(void **state) {
    studio *s = studio_clear(state, BY_MASK);
    studio_empty(s);
    studio_look_down(s, 3);
    studio_light(s, (gn_light){.direction = {1, 0.7f, 0.1f}});
    for (int cell = 0; cell < 32 * 32; cell += 32) {
        soup row = {0};
        for (int i = cell; i < cell + 32; i++) {
            vec3 corners[4];
            for (int k = 0; k < 4; k++) {
                int across = i % 32 + (k / 2), along = i / 32 + (k == 1 || k == 2);
                double x = across / 4.0 - 4, z = along / 4.0 - 4;
                corners[k] = (vec3){x, 0.06 * (sin(2 * x + z) + sin(2 * z - x)), z};
            }
            soup_quad(&row, corners[0], corners[1], corners[2], corners[3]);
        }
        studio_add(s, row, NULL, (gn_caster){0});
    }
    studio_shoot(s);
    int lit = 0;
    for (int y = 2; y < SIDE - 2; y++)
        for (int x = 2; x < SIDE - 2; x++) lit += s->pixels[y][x][0] > 0;
    assert_int_equal(lit, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_curved_sheet_is_dark_on_its_far_side),
                                       cmocka_unit_test(blur_widens_edges_by_its_radius),
                                       cmocka_unit_test(blur_does_not_cross_outlines),
                                       cmocka_unit_test(maps_show_heights_and_glass),
                                       cmocka_unit_test(cascades_tint_what_the_light_reaches),
                                       cmocka_unit_test(volumes_show_between_caster_and_shadow),
                                       cmocka_unit_test(unknown_pictures_are_refused)};
    return RUN_ON_BOTH_APIS(tests);
}
