// Faults of cascades and their fit.
#include "trial.h"

#include <string.h>

// The greatest change along the middle of the beam's shadow, where that is a few pixels wide.
static double step_along_shadow(const studio *s, const traced_picture *truth, double x) {
    double worst = 0, last = 0;
    for (int i = 0; i < 500; i++) {
        vec2 at = studio_place_of(s, on_floor(x, -pow(1.01, i)));
        if (!(at.x > 1 && at.y > 1 && at.x < s->width - 1 && at.y < s->height - 1)) continue;
        double brightest = 0;
        for (int k = 0; k < 9; k++)
            brightest = greater(
                brightest, truth->pixels[(int)at.y + k / 3 - 1][(int)at.x + k % 3 - 1].shade.x);
        if (brightest > 0) continue;
        double shade = red_at(s, (int)at.x, (int)at.y);
        worst = greater(worst, fabs(shade - last));
        last = shade;
    }
    return worst;
}

CASE(case_06_cascade_seams_and_holes, ALL_WAYS) {
    const double lenses[] = {40, 90, 120};
    // Far off, the shadow is narrower than the Vogel disc and than the lip of a smoothie's band.
    double most_step = t->technique == GN_VOGEL ? 0.1 : t->technique == GN_SMOOTHIES ? 0.3 : 0.05;
    EACH_VARIATION(6) {
        studio *s = outdoors(t, 45, 90);
        add_box(s, (vec3){-2.1, 2, -150}, (vec3){-1.9, 2.02, 0});
        if (i % 2) studio_resize(s, 2 * s->width, s->height);
        set_lens(s, lenses[i / 2], 1);
        for (int turn = -30; turn <= 30; turn += 15) {
            studio_aim(s, (vec3){0, 1.7, 0},
                       on_floor(8 * sin(radians(turn)), -8 * cos(radians(turn))));
            studio_shoot(s);
            const traced_picture *truth = trace_studio(s, is_sized(t));
            ray_figures figures = score_studio(s, truth);
            hold(t, "leak", figures.score.leak, 0);
            hold(t, "step", step_along_shadow(s, truth, 0), most_step);
            hold(t, "edge error, pixels", figures.edge_error, 1);
        }
    }
}

static void add_lattice(studio *s, double x) {
    mat4 to_world = m4_translation((vec3){x, 0, 0});
    soup bars = {0};
    for (int i = 0; i < 8; i++) {
        double at = 0.5 * i - 1.75;
        soup_box(&bars, (vec3){at, 3, -3}, (vec3){at + 0.02, 3.02, 1});
        soup_box(&bars, (vec3){-2, 3, at - 1}, (vec3){2, 3.02, at - 0.98});
    }
    studio_empty(s);
    studio_add(s, plate(-100, 100, -100, 100, 0), &to_world, (gn_caster){0});
    studio_add(s, bars, &to_world, (gn_caster){0});
}

static void move_camera(studio *s, double x, int motion, int frame) {
    double slide = motion == 0 ? 0.001 * frame : 0, turn = motion == 1 ? radians(0.1 * frame) : 0;
    studio_aim(s, (vec3){x + slide, 1.7, 0}, on_floor(x + slide + 4 * sin(turn), -4 * cos(turn)));
    set_lens(s, motion == 2 ? 60 + frame / 8.0 : 60, 1);
}

// A fit is held, and a new one is not blended in, so thin shadows do change once in a long zoom.
// The maps follow a moving camera, and a fixed one reads them, so that each pixel is a fixed point.
CASE(case_07_shimmer, FORWARD(GN_SOFT) | FORWARD(GN_PCF)) {
    static uint8_t last[MOST_HEIGHT][MOST_WIDTH][4];
    enum { FRAMES = 120 };
    for (int i = 0; i < 6; i++) {
        studio *s = outdoors(t, 45, 5);
        double x = i < 3 ? 0 : 500;
        add_lattice(s, x);
        int refits = 0;
        for (int frame = 0; frame <= FRAMES; frame++) {
            move_camera(s, x, i % 3, frame);
            studio_render(s);
            glFinish();
            bool refitted = gn_query(s->gn).refits > 0;
            if (!refitted && frame % 30) continue;
            move_camera(s, x, 0, 0);
            studio_paint(s);
            studio_read(s);
            double squares = 0, most = 0;
            for (int y = 0; y < s->height; y++)
                for (int k = 0; k < s->width; k++) {
                    double change = fabs(red_at(s, k, y) - last[y][k][0] / 255.0);
                    squares += change * change;
                    most = greater(most, change);
                }
            memcpy(last, s->pixels, s->height * sizeof *last);
            if (!frame) continue;
            refits += refitted;
            if (!refitted) hold(t, "change under one fit", most, 0.02);
            hold(t, "rms change at a refit", sqrt(squares / (s->width * s->height)),
                 t->technique == GN_SOFT ? 0.02 : 0.036);
        }
        assert_true(whole_blot(s).area > 0.005 * s->width * s->height);
        hold(t, "refits in 120 frames", refits, 3);
    }
}

CASE(case_08_crawl_under_a_moving_sun, ALL_WAYS) {
    EACH_VARIATION(2) {
        double x = 1000 * i;
        studio *s = outdoors(t, 45, 0);
        studio_empty(s);
        mat4 to_world = m4_translation((vec3){x, 0, 0});
        studio_add(s, plate(-100, 100, -100, 100, 0), &to_world, (gn_caster){0});
        studio_add(s, box((vec3){-0.05, 0, -0.05}, (vec3){0.05, 5, 0.05}), &to_world, unseen);
        studio_aim(s, (vec3){x, 1.7, -2}, on_floor(x, -5));
        int bottom = (int)studio_place_of(s, on_floor(x, -4.6)).y;
        rect tip = {0, bottom, s->width, (int)studio_place_of(s, on_floor(x, -4.9)).y - bottom};
        double last = 0;
        // Ten frames in a row at 0.01 radians a second, then every 59th up to the 600th.
        for (int frame = 0; frame <= 600; frame += frame < 10 ? 1 : 59) {
            double bearing = 0.01 * frame / 60;
            set_sun(s->lights, 45, bearing * 180 / PI);
            studio_shoot(s);
            double found = blot_in(s, tip).centre.x;
            double expected = studio_place_of(s, on_floor(x + 4.75 * tan(bearing), -4.75)).x;
            hold(t, "backward, pixels", greater(last - found, 0), 1);
            hold(t, "astray, pixels", fabs(found - expected), 1);
            last = found;
        }
    }
}

CASE(case_10_casters_behind_the_camera, ALL_WAYS) {
    const double eye_heights[] = {1.7, 25};
    for (int i = 0; i < 2; i++) {
        studio *s = outdoors(t, 20, 0);
        add_box(s, (vec3){-5, 0, 195}, (vec3){5, 100, 205});
        studio_aim(s, (vec3){3, eye_heights[i], 0}, on_floor(3, i ? -45 : -8));
        ray_figures figures = shoot_and_score(t);
        hold(t, "leak", figures.score.leak, 0);
        hold(t, "stray, pixels", figures.stray, 1);
        if (is_sized(t)) hold(t, "rmse", figures.score.rmse, 0.025);
    }
}

CASE(case_11_orthographic_cameras, ALL_WAYS) {
    const double distances[] = {20, 200, 1000, 0};
    vec2 errors = {HUGE_VAL, 0};
    for (int i = 0; i < 4; i++) {
        studio *s = outdoors(t, 45, 110);
        add_box(s, (vec3){-0.5, 0, -0.5}, (vec3){0.5, 1, 0.5});
        vec3 back = {0, sin(radians(35)), cos(radians(35))};
        studio_aim(s, v3_scale(back, distances[i]), v3_scale(back, -1));
        studio_ortho(s, 10, distances[i] > 0 ? 0.1 : -100, 4000);
        ray_figures figures = shoot_and_score(t);
        hold(t, "stray, pixels", figures.stray, 1);
        hold(t, "acne", figures.score.acne, 0);
        errors =
            (vec2){lesser(errors.x, figures.edge_error), greater(errors.y, figures.edge_error)};
    }
    hold(t, "spread of edge width, pixels", 4 * (errors.y - errors.x), 1);
}

static studio *figure_on_platform(const trial *t, double half_side) {
    studio *s = outdoors(t, 45, 110);
    studio_empty(s);
    add_box(s, (vec3){-half_side, -0.2, -half_side}, (vec3){half_side, 0, half_side});
    add_box(s, (vec3){-0.2, 0, -0.1}, (vec3){-0.05, 0.9, 0.1});
    add_box(s, (vec3){0.05, 0, -0.1}, (vec3){0.2, 0.9, 0.1});
    add_box(s, (vec3){-0.3, 0.9, -0.12}, (vec3){0.3, 1.8, 0.12});
    studio_aim(s, (vec3){0, 4, 7}, (vec3){0, 1.5, 0});
    studio_lens(s, 1 / tan(radians(30)), 0.1, 1000);
    return s;
}

CASE(case_12_cascades_hurt_small_scenes, ALL_WAYS) {
    figure_on_platform(t, 2);
    hold(t, "edge error, pixels: small", shoot_and_score(t).edge_error,
         t->technique == GN_VOGEL ? 0.4 : 0.25);
    studio *s = figure_on_platform(t, 200);
    for (int i = 0; i < 4; i++) {
        vec3 corner = on_floor(i & 1 ? 160 : -190, i & 2 ? 160 : -190);
        add_box(s, corner, v3_add(corner, (vec3){30, 60, 30}));
    }
    hold(t, "large", shoot_and_score(t).edge_error, 0.5);
    studio_aim(s, (vec3){0, 60, 60}, on_floor(0, -100));
    hold(t, "far corners' stray, pixels", shoot_and_score(t).stray, 1);
}

// A cube over a floor, turned so that its down is `down`, and seen along that.
static studio *cube_along(const trial *t, gn_light_type type, vec3 down) {
    studio *s = open_space(t);
    vec3 up = v3_scale(down, -1), right = {up.y, up.z, up.x};
    mat4 from_world = {
        {v4_from(right, 0), v4_from(up, 0), v4_from(v3_cross(right, up), 0), {0, 0, 0, 1}}};
    mat4 to_world = m4_transpose(&from_world);
    studio_add(s, plate(-100, 100, -100, 100, 0), &to_world, (gn_caster){0});
    studio_add(s, box((vec3){-0.5, 1, -0.5}, (vec3){0.5, 2, 0.5}), &to_world, unseen);
    studio_look_down(s, 1.5);
    s->view = m4_multiply(&s->view, &from_world);
    add_lamp(t, type, v3_scale(up, 6), 0.005);
    float4 direction = f4_from(down, 0);
    memcpy(s->lights->direction, &direction, sizeof s->lights->direction);
    return s;
}

static blot shoot_in_metres(studio *s) {
    studio_shoot(s);
    blot shadow = whole_blot(s);
    double pixel = 3.0 / s->height;
    return (blot){shadow.area * pixel * pixel, {(shadow.centre.x - s->width / 2.0) * pixel, 0}};
}

CASE(case_13_light_straight_down, ALL_WAYS) {
    const vec3 axes[] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0}, {0, 0, 1},
                         {0, 0, -1}, {0, -1, 0}, {0, -1, 0}};
    EACH_VARIATION(14) {
        studio *s = cube_along(t, i % 2 ? GN_SPOT : GN_SUN, axes[i / 2]);
        if (i >= 12) s->lights->direction[0] = 1e-7f;
        double side = i % 2 ? 6.0 / 4 : 1;
        hold(t, "area error", fabs(shoot_in_metres(s).area / (side * side) - 1), 0.03);
    }
    // Steps of 2 degrees, and of 0.01 near the zenith.
    studio *s = cube_along(t, GN_SUN, axes[5]);
    for (int step = -13; step <= 13; step++) {
        int size = step < 0 ? -step : step;
        double lean = copysign(size <= 8 ? 0.01 * size : 2 * (size - 8), step);
        set_sun(s->lights, 90 - lean, 90);
        blot shadow = shoot_in_metres(s);
        hold(t, "area error", fabs(shadow.area / (1 + fabs(tan(radians(lean)))) - 1), 0.03);
        hold(t, "pop, pixels", fabs(shadow.centre.x - 1.5 * tan(radians(lean))) * s->height / 3, 1);
    }
    memset(s->lights->direction, 0, sizeof s->lights->direction);
    gn_frame frame = studio_frame(s);
    assert_int_equal(gn_render(s->gn, &frame), GN_BAD_ARGUMENT);
}

// Rounding decides whether such a wall faces the sun, and must not speckle it.
CASE(case_13_walls_under_a_sun_straight_overhead, ALL_WAYS) {
    studio *s = outdoors(t, 90, 0);
    add_box(s, (vec3){-2, 0, -2}, (vec3){2, 3, 0});
    studio_aim(s, (vec3){2, 2, 5}, (vec3){0, 1.5, 0});
    studio_shoot(s);
    double middle = studio_shade_at(s, (vec3){0, 1.5, 0}).x;
    for (int i = 0; i < 400; i++) {
        int row = i / 20, column = i % 20;
        vec3 spot = {0.18 * column - 1.7, 0.13 * row + 0.2, 0};
        hold(t, "unevenness", fabs(studio_shade_at(s, spot).x - middle), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(case_06_cascade_seams_and_holes),
        cmocka_unit_test(case_07_shimmer),
        cmocka_unit_test(case_08_crawl_under_a_moving_sun),
        cmocka_unit_test(case_10_casters_behind_the_camera),
        cmocka_unit_test(case_11_orthographic_cameras),
        cmocka_unit_test(case_12_cascades_hurt_small_scenes),
        cmocka_unit_test(case_13_light_straight_down),
        cmocka_unit_test(case_13_walls_under_a_sun_straight_overhead)};
    return RUN_CASES(tests);
}
