// Faults of bias and of precision.
#include "trial.h"

#include <string.h>

// Of the pixels whose surface faces the light by more than `facing`, the share under `level`.
static double share_falsely_shaded(const studio *s, double facing, double level) {
    const traced_picture *truth = trace_studio(s, false);
    int lit = 0, shaded = 0;
    for (int y = 0; y < s->height; y++)
        for (int x = 0; x < s->width; x++) {
            if (truth->pixels[y][x].facing <= facing) continue;
            lit++;
            shaded += red_at(s, x, y) < level;
        }
    return (double)shaded / int_max(lit, 1);
}

CASE(case_01_acne_at_grazing_sun, ALL_WAYS) {
    const double elevations[] = {45, 10, 5, 2, 1}, bearings[] = {10, 100, 185};
    EACH_VARIATION(15) {
        studio *s = outdoors(t, elevations[i / 3], bearings[i % 3]);
        studio_shoot(s);
        hold(t, "share under 0.99", share_falsely_shaded(s, 0, 0.99), 0.001);
    }
}

// Where a scene is put, and how big it is made.
typedef struct placement {
    double scale;
    vec3 shift, origin;
} placement;

static vec3 placed(placement where, vec3 point) {
    return v3_step(where.shift, point, where.scale);
}

// A cube, a pole and a coin. The sun throws their shadows along +x from these edges.
static const vec3 bases[] = {{-0.5, 0, -0.6}, {0.01, 0, 0.3}, {0.45, 0, 0.6}};

static studio *still_life(const trial *t, placement where) {
    studio *s = outdoors(t, 20, 78);
    studio_empty(s);
    const soup things[] = {plate(-100, 100, -100, 100, 0),
                           box((vec3){-1.5, 0, -1.1}, (vec3){-0.5, 1, -0.1}),
                           box((vec3){-0.01, 0, 0.29}, (vec3){0.01, 1, 0.31}),
                           box((vec3){0.35, 0, 0.55}, (vec3){0.45, 0.01, 0.65})};
    mat4 to_world = scaled_and_moved(grey(where.scale), where.shift);
    for (int i = 0; i < 4; i++) studio_add(s, things[i], &to_world, (gn_caster){0});
    s->origin = where.origin;
    studio_aim(s, placed(where, (vec3){0.4, 1.5, 1.5}), placed(where, (vec3){0.1, 0, 0.2}));
    set_lens(s, 60, where.scale);
    return s;
}

// Lit pixels of ground between the foot of a thing and the start of its shadow.
static int lit_gap(const studio *s, const traced_picture *truth, vec3 foot, double length) {
    vec2 from = studio_place_of(s, foot),
         to = studio_place_of(s, v3_add(foot, (vec3){length, 0, 0}));
    int gap = 0;
    for (int x = (int)from.x; x <= to.x; x++) {
        int y = (int)(from.y + (to.y - from.y) * (x + 0.5 - from.x) / (to.x - from.x));
        const traced_pixel *pixel = &truth->pixels[y][x];
        if (pixel->plane.y < 0.9 || pixel->shade.x > 0.5) continue;
        if (red_at(s, x, y) < 0.5) break;
        gap++;
    }
    return gap;
}

CASE(case_02_peter_panning, ALL_WAYS) {
    const double scales[] = {1, 0.01, 100};
    for (int i = 0; i < 3; i++) {
        placement where = {.scale = scales[i]};
        studio *s = still_life(t, where);
        studio_shoot(s);
        const traced_picture *truth = trace_studio(s, is_sized(t));
        for (int k = 0; k < 3; k++)
            hold(t, "lit gap, pixels",
                 lit_gap(s, truth, placed(where, bases[k]), 0.2 * where.scale), 1);
    }
}

static void add_room(studio *s, double wall) {
    box3 inside = {{-2, 0, -2}, {2, 3, 2}};
    soup room = box(v3_sub(inside.min, grey(wall)), v3_add(inside.max, grey(wall)));
    if (wall > 0) soup_box(&room, inside.max, inside.min); // inside out
    studio_add(s, room, NULL, (gn_caster){0});
}

// Light gets into the corners where a wall is thinner than the bias, which is about a pixel.
CASE(case_03_leaks_through_thin_walls, ALL_WAYS) {
    const double walls[] = {0.2, 0.05, 0.01, 0};
    const double thin = t->technique == GN_VOLUME ? 0 : is_among(t, SOFT_WAYS) ? 0.0025 : 0.005;
    const double limits[] = {0, 0, thin, 2.2 * thin};
    const char *names[] = {"share over 0.02: wall 0.2", "0.05", "0.01", "0"};
    EACH_VARIATION(4 * 6) {
        int wall = i / 6, light = i / 2 % 3;
        studio *s = outdoors(t, light ? 60 : 15, 70);
        studio_empty(s);
        add_room(s, walls[wall]);
        if (light == 2) {
            s->light_count = 0;
            add_lamp(t, GN_POINT, (vec3){-2.1 - walls[wall], 1.5, 0}, 0.02);
        }
        double side = i % 2 ? 1 : -1; // towards the light, and away from it
        studio_aim(s, (vec3){1.5 * side, 1.7, 1.5}, (vec3){-2 * side, 1.3, -1});
        studio_shoot(s);
        int leaks = 0;
        for (int y = 0; y < s->height; y++)
            for (int x = 0; x < s->width; x++) leaks += red_at(s, x, y) > 0.02;
        hold(t, names[wall], (double)leaks / (s->width * s->height), limits[wall]);
    }
}

// gnomon takes no normals, so it is the coarse facets themselves that could go wrong.
CASE(case_04_false_shadow_on_coarse_curves, ALL_WAYS) {
    EACH_VARIATION(2 * 7) {
        studio *s = outdoors(t, 1 + 29.5 * (i >> 1), 80);
        studio_empty(s);
        studio_add(s, i % 2 ? plate(-0.5, 0.5, -1, 1, 0) : sphere(grey(0), 1, 12, 8), NULL,
                   (gn_caster){0});
        studio_aim(s, (vec3){0.3, 1.5, 2}, grey(0));
        studio_shoot(s);
        hold(t, "share under 0.9", share_falsely_shaded(s, sin(radians(10)), 0.9), 0);
    }
}

static studio *under_wide_sun(const trial *t, double half_height) {
    studio *s = outdoors(t, 90, 0);
    s->lights->size = (float)radians(1.5);
    studio_aim(s, (vec3){0, 0.05, 0}, grey(0));
    studio_ortho(s, half_height, 0, 1);
    return s;
}

// The share of the step across x = 0 that is not complete within 1.5 cm of it.
static double low_edge_blur(const studio *s, double z) {
    double near_step = 0, whole_step = 0;
    for (int i = -4; i <= 4; i++) {
        double along = z + 0.006 * i;
        near_step += studio_shade_at(s, on_floor(0.015, along)).x -
                     studio_shade_at(s, on_floor(-0.015, along)).x;
        whole_step += studio_shade_at(s, on_floor(0.4, along)).x -
                      studio_shade_at(s, on_floor(-0.4, along)).x;
    }
    return 1 - near_step / whole_step;
}

CASE(case_05_grainy_soft_shadows, SIZED_WAYS) {
    const double heights[] = {0.1, 2, 10}, per_height = 2 * tan(radians(1.5));
    double noise;
    for (int i = 0; i < 3; i++) {
        double width = heights[i] * per_height;
        studio *s = under_wide_sun(t, 1.2 * width);
        for (int k = 0; k < 3; k++)
            studio_add(s, plate(4 * (k - i) - 2, 4 * (k - i), -1, 1, heights[k]), NULL, unseen);
        studio_shoot(s);
        rect middle = {0, 0, s->width, s->height};
        double found = penumbra_width(s, middle, &noise) * 2.4 * width / s->height;
        hold(t, "width error", fabs(found / width - 1), 0.2);
        hold(t, "noise", noise, t->path == BY_MASK ? 0.02 : 0.04); // no blur follows gn_shadow()
    }
    // The low plate's edge runs through the high one's penumbra.
    studio *s = under_wide_sun(t, 0.5);
    studio_add(s, plate(-2, 0, -1, 1, 0.1), NULL, unseen);
    studio_add(s, plate(-1, 1, -2, 0, 10), NULL, unseen);
    // PCSS has one disc for all the casters, sized by their mean height.
    bool one_disc = is_among(t, MASKED(GN_PCSS));
    hold(t, "overlap rmse", shoot_and_score(t).score.rmse, one_disc ? 0.036 : 0.025);
    hold(t, "low edge's blur: clear of the high plate", low_edge_blur(s, 0.08),
         one_disc ? 0.9 : 0.05);
    hold(t, "under it", low_edge_blur(s, -0.08), one_disc ? 0.95 : t->path == BY_MASK ? 0.1 : 0.25);
}

CASE(case_09_far_from_the_origin, ALL_WAYS) {
    static uint8_t home[MOST_HEIGHT][MOST_WIDTH][4];
    const char *names[] = {"share differing: 1 km", "10 km", "35 km", "6000 km by origin"};
    const placement places[] = {{1, .shift = {1e3, 0, 0}},
                                {1, .shift = {1e4, 0, 0}},
                                {1, .shift = {35400, 0, 0}},
                                {1, .origin = {6e6, 2e6, -3e6}}};
    studio *s = still_life(t, (placement){.scale = 1});
    studio_shoot(s);
    memcpy(home, s->pixels, s->height * sizeof *home);
    for (int i = 0; i < 4; i++) {
        studio_shoot(still_life(t, places[i]));
        int differing = 0;
        for (int y = 0; y < s->height; y++)
            for (int x = 0; x < s->width; x++)
                differing += fabs(red_at(s, x, y) - home[y][x][0] / 255.0) > 0.1;
        hold(t, names[i], (double)differing / (s->width * s->height), 0.005);
    }
}

static double rmse_when_placed(const trial *t, placement where, gn_light_type type) {
    studio *s = still_life(t, where);
    if (type != GN_SUN) {
        s->light_count = 0;
        add_lamp(t, type, placed(where, (vec3){-2, 3, 0.5}), 0.05 * where.scale);
        s->lights->cone = 1;
    }
    return shoot_and_score(t).score.rmse;
}

CASE(scale_and_place_keep_the_rmse, SOFT_WAYS) {
    const char *names[] = {"rmse over usual: x0.01", "x100", "10 km"};
    const placement places[] = {{.scale = 0.01}, {.scale = 100}, {1, .shift = {1e4, 0, 0}}};
    for (gn_light_type type = 0; type <= GN_POINT; type++) {
        double usual = rmse_when_placed(t, (placement){.scale = 1}, type);
        hold(t, "usual rmse", usual, 0.025);
        for (int i = 0; i < 3; i++)
            hold(t, names[i], rmse_when_placed(t, places[i], type) / usual, 1.25);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(case_01_acne_at_grazing_sun),
                                       cmocka_unit_test(case_02_peter_panning),
                                       cmocka_unit_test(case_03_leaks_through_thin_walls),
                                       cmocka_unit_test(case_04_false_shadow_on_coarse_curves),
                                       cmocka_unit_test(case_05_grainy_soft_shadows),
                                       cmocka_unit_test(case_09_far_from_the_origin),
                                       cmocka_unit_test(scale_and_place_keep_the_rmse)};
    return RUN_CASES(tests);
}
