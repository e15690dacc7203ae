// Soft edges against the part of a round light that a straight edge hides.
#include "studio.h"

#define SPREAD 0.08 // of the sun: the radius of a penumbra for each unit of height

static const gn_caster unseen = {.role = GN_CAST_ONLY};

// The share of a unit disc that lies before a line.
static double disc_before(double line) {
    line = clamped(line, -1, 1);
    return 0.5 + (line * sqrt(1 - line * line) + asin(line)) / PI;
}

static studio *under_wide_light(void **state, studio_path path, gn_light_type type,
                                gn_technique technique) {
    studio *s = studio_clear(state, path);
    studio_look_down(s, 1.5);
    // Over a caster at 4, a lamp at 8 of this radius casts the sun's penumbra.
    studio_light(s, (gn_light){.type = type,
                               .technique = technique,
                               .position = {0, 8, 0},
                               .direction = {0, -1, 0},
                               .size = (float)(type == GN_SUN ? atan(SPREAD) : 4 * SPREAD)});
    return s;
}

// Across the shadow of a caster that ends at x = `edge`, averaged along it over a few pixels.
static void assert_profile(const studio *s, double edge, double radius, double z,
                           double tolerance) {
    const double pixel = 3.0 / SIDE;
    for (int i = (int)(-1.5 * radius / pixel); i <= 1.5 * radius / pixel; i++) {
        double x = edge + (i + 0.5) * pixel, mean = 0;
        for (int k = 0; k < 9; k++) mean += studio_shade_at(s, on_floor(x, z + k * pixel)).x / 9;
        double expected = disc_before((x - edge) / radius);
        if (fabs(mean - expected) > tolerance)
            fail_msg("light type %d, technique %d, path %d: %.2f at x = %.2f, not %.2f",
                     s->lights->type, s->lights->technique, s->path, mean, x, expected);
    }
}

static void penumbrae_have_the_lights_width(void **state) {
    const gn_technique sized[] = {GN_SOFT, GN_PCSS, GN_SMOOTHIES};
    for (int i = 0; i < 3 * 3 * PATHS; i++) {
        studio *s = under_wide_light(state, i / 9, i % 3, sized[i / 3 % 3]);
        studio_add(s, plate(-3, 0, -3, 3, 4), NULL, unseen);
        studio_shoot(s);
        assert_profile(s, 0, 4 * SPREAD, 0, 0.1);
    }
}

static void smoothies_harden_towards_contact(void **state) {
    studio *s = under_wide_light(state, BY_MASK, GN_SUN, GN_SMOOTHIES);
    soup ramp = {0};
    soup_quad(&ramp, (vec3){-3, 1, -1.3}, (vec3){0, 1, -1.3}, (vec3){0, 3.6, 1.3},
              (vec3){-3, 3.6, 1.3});
    studio_add(s, ramp, NULL, unseen);
    studio_shoot(s);
    assert_profile(s, 0, 1.4 * SPREAD, -1, 0.07);
    assert_profile(s, 0, 3.1 * SPREAD, 0.7, 0.07);
}

// The floor is not among the casters, so no map says how far below them it is.
static void smoothies_fall_on_what_does_not_cast(void **state) {
    studio *s = under_wide_light(state, BY_MASK, GN_SUN, GN_SMOOTHIES);
    s->casters[0].role = GN_RECEIVE_ONLY;
    studio_add(s, plate(-3, 0, -3, 3, 4), NULL, unseen);
    studio_shoot(s);
    assert_profile(s, 0, 4 * SPREAD, 0, 0.07);
}

static void a_high_penumbra_keeps_a_low_one(void **state) {
    for (int high_first = 0; high_first < 2; high_first++) {
        studio *s = under_wide_light(state, BY_MASK, GN_SUN, GN_SMOOTHIES);
        soup plates[2] = {plate(-3, 0.2, 0, 3, 1), plate(-3, -0.2, -3, 3, 8)};
        for (int i = 0; i < 2; i++) studio_add(s, plates[i ^ high_first], NULL, unseen);
        studio_shoot(s);
        assert_shade(s, on_floor(0.05, 1), grey(0), 0.02);
        assert_shade(s, on_floor(-0.4, 1), grey(0), 0.02);
        assert_shade(s, on_floor(0.21, 1), grey(0.55), 0.1);
        assert_profile(s, -0.2, 8 * SPREAD, -1, 0.07);
    }
}

// Each face has vertices of its own and uvs of its own.
static void add_split_box(studio *s, soup mesh, gn_caster look) {
    float uvs[MOST_CORNERS][2];
    for (int i = 0; i < mesh.count; i++) uvs[i][0] = uvs[i][1] = (float)i;
    studio_add_triangles(s, &mesh, NULL, look);
    studio_add_caster(
        s,
        (gn_mesh_desc){.positions.data = mesh.corners, .vertex_count = mesh.count, .uvs.data = uvs},
        NULL, look);
}

static void smoothies_leave_casters_unlined(void **state) {
    studio *s = under_wide_light(state, BY_MASK, GN_SUN, GN_SMOOTHIES);
    add_split_box(s, box((vec3){-0.6, 3.9, -0.6}, (vec3){0.6, 4, 0.6}), (gn_caster){0});
    studio_shoot(s);
    for (int i = 0; i < 60 * 60; i++) {
        int column = i % 60, row = i / 60;
        assert_shade(s, ((vec3){-0.59 + 0.02 * column, 4, -0.59 + 0.02 * row}), grey(1), 0.02);
    }
    assert_shade(s, on_floor(0.77, 0), grey(disc_before(0.17 / (4 * SPREAD))), 0.07);
}

// Walking out of the shadow, through an inside or an outside corner, the light only ever grows.
static void smoothies_have_no_gaps_at_corners(void **state) {
    for (int step = 0; step < 4; step++) {
        studio *s = under_wide_light(state, BY_MASK, GN_SUN, GN_SMOOTHIES);
        soup corner = box((vec3){-3, 3.9, -3}, (vec3){0, 4, 0});
        if (step % 2) {
            soup_box(&corner, (vec3){0, 3.9, -3}, (vec3){3, 4, 0});
            soup_box(&corner, (vec3){-3, 3.9, 0}, (vec3){0, 4, 3});
        }
        mat4 nudged = m4_translation((vec3){0.003 * step, 0, -0.002 * step});
        studio_add(s, corner, &nudged, unseen);
        studio_shoot(s);
        for (int row = -10; row <= 10; row++)
            for (int i = -25; i < 25; i++) {
                vec3 point = on_floor(0.02 * (i + row) + 0.01, 0.02 * i + 0.01);
                double here = studio_shade_at(s, point).x,
                       next = studio_shade_at(s, v3_add(point, on_floor(0.02, 0.02))).x;
                if (next < here - 0.04 || next > here + 0.15)
                    fail_msg("step %d: %.2f then %.2f at (%.2f, %.2f)", step, here, next, point.x,
                             point.z);
            }
        assert_shade(s, on_floor(-0.4, -0.4), grey(0), 0.02);
        assert_shade(s, on_floor(0.4, 0.4), grey(1), 0.02);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(penumbrae_have_the_lights_width),
                                       cmocka_unit_test(smoothies_harden_towards_contact),
                                       cmocka_unit_test(smoothies_fall_on_what_does_not_cast),
                                       cmocka_unit_test(a_high_penumbra_keeps_a_low_one),
                                       cmocka_unit_test(smoothies_leave_casters_unlined),
                                       cmocka_unit_test(smoothies_have_no_gaps_at_corners)};
    return RUN_ON_BOTH_APIS(tests);
}
