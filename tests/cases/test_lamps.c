// Faults of spots and point lights.
#include "trial.h"

// Seen through a wide lens from one of two opposite corners.
static studio *lamp_in_room(const trial *t, vec3 lamp, double radius, int corner) {
    studio *s = open_space(t);
    studio_add(s, box(grey(5), grey(-5)), NULL, (gn_caster){0});
    add_lamp(t, GN_POINT, lamp, radius);
    studio_aim(s, v3_scale((vec3){4, 3, 4.5}, corner ? -1 : 1), grey(0));
    set_lens(s, 90, 1);
    return s;
}

// The worst error of a block of 3x3 pixels on one surface. A seam would be a line of them.
static double worst_block(const studio *s, const traced_picture *truth) {
    double worst = 0;
    for (int y = 1; y < s->height - 1; y++)
        for (int x = 1; x < s->width - 1; x++) {
            double error = 0;
            for (int k = 0; k < 9; k++)
                error += red_at(s, x + k % 3 - 1, y + k / 3 - 1) -
                         truth->pixels[y + k / 3 - 1][x + k % 3 - 1].shade.x;
            worst = greater(worst, fabs(error) / 9);
        }
    return worst;
}

// The deepest true shade in a block of 3x3 pixels that is left fully lit, as a missed tile is.
static double deepest_missed(const studio *s, const traced_picture *truth) {
    double deepest = 0;
    for (int y = 0; y < s->height - 2; y++)
        for (int x = 0; x < s->width - 2; x++) {
            double least = 1;
            for (int k = 0; k < 9; k++) {
                double shade = 1 - truth->pixels[y + k / 3][x + k % 3].shade.x;
                least = lesser(least, red_at(s, x + k % 3, y + k / 3) < 1 ? 0 : shade);
            }
            deepest = greater(deepest, least);
        }
    return deepest;
}

static void look_for_seams(trial *t, bool coarse) {
    bool usual = is_among(t, MASKED(GN_SOFT)) && !coarse, smoothies = is_among(t, SMOOTHIES);
    for (int i = 0; i < (is_sized(t) ? 4 : 2); i++) {
        double radius = i < 2 ? 0 : 0.5;
        studio *s = lamp_in_room(t, grey(0), radius, i % 2);
        studio_shoot(s);
        // At low quality a wide light's texels are several pixels wide, and blur the room's
        // corners.
        hold(t, radius > 0 ? "wide light's" : "shade on empty walls", 1 - red_span(s).x,
             radius > 0 && coarse ? 0.19 : 0.01);
        hold(t, "its mean", whole_blot(s).area / (s->width * s->height), 1e-4);
        // However the cube is turned, these poles' shadows cross its edges.
        for (int k = 0; k < 4; k++) {
            vec3 foot = {k & 1 ? 1.5 : -1.5, -4, k & 2 ? 1.5 : -1.5};
            studio_add(s, box(foot, v3_add(foot, (vec3){0.4, 8, 0.4})), NULL, unseen);
        }
        studio_shoot(s);
        const traced_picture *truth = trace_studio(s, is_sized(t));
        if (radius > 0 && usual) hold(t, "deepest shade missed", deepest_missed(s, truth), 0.1);
        if (radius > 0)
            hold(t, "worst error in penumbrae", worst_block(s, truth),
                 usual       ? 0.27
                 : smoothies ? 0.5
                             : 0.4);
        else
            hold(t, "stray, pixels", score_studio(s, truth).stray, coarse ? 2 : 1);
        s = lamp_in_room(t, (vec3){i % 2 ? 4.95 : -4.95, 0, 0}, radius / 20, i % 2);
        studio_shoot(s);
        hold(t, "share shaded 5 cm from a wall", whole_blot(s).area / (s->width * s->height),
             coarse ? 0.002 : 0.001);
    }
}

CASE(case_14_cube_face_seams, ALL_WAYS) {
    look_for_seams(t, false);
}

CASE(case_14_at_low_and_high_quality, MASKED(GN_SOFT)) {
    const gn_quality qualities[] = {GN_QUALITY_LOW, GN_QUALITY_HIGH};
    for (int i = 0; i < 2; i++) {
        studio_set_quality(*t->state, qualities[i]);
        look_for_seams(t, true);
    }
    studio_set_quality(*t->state, GN_QUALITY_MEDIUM);
}

CASE(case_15_very_wide_or_narrow_spots, ALL_WAYS) {
    const double cones[] = {0, 0.5, 45, 59.9, 80, 85, 89.9, 90, 120};
    EACH_VARIATION(9) {
        studio *s = open_space(t);
        studio_add(s, plate(-100, 100, -100, 100, 0), NULL, (gn_caster){0});
        add_lamp(t, GN_SPOT, (vec3){0, 3.5, 0}, cones[i] == 0.5 ? 0 : 0.02);
        s->lights->cone = (float)radians(cones[i]);
        studio_add(s, box((vec3){0, 0.5, -0.25}, (vec3){0.5, 1, 0.25}), NULL, unseen);
        // Shadows far off the axis, and above the lamp.
        add_box(s, (vec3){-5, 0, -4}, (vec3){-4.5, 0.5, -3.5});
        add_box(s, (vec3){1, 2.5, -4}, (vec3){1.5, 5, -3.5});
        add_box(s, (vec3){-2, 0, -8.2}, (vec3){8, 8, -8});
        studio_aim(s, (vec3){0, 4, 7}, (vec3){0, 2, -2});
        if (cones[i] == 0.5) studio_look_down(s, 0.05);
        ray_figures figures = shoot_and_score(t);
        hold(t, "stray, pixels", figures.stray, 2);
        hold(t, "acne", figures.score.acne, 2e-4);
        hold(t, "leak", figures.score.leak, 5e-4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(case_14_cube_face_seams),
                                       cmocka_unit_test(case_14_at_low_and_high_quality),
                                       cmocka_unit_test(case_15_very_wide_or_narrow_spots)};
    return RUN_CASES(tests);
}
