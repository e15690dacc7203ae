// The default technique against geometry with known answers, by both paths and on both APIs.
#include "trial.h"

#include <string.h>

#define HALF_VIEW 2.0 // of the camera that looks down, from the middle to the top

static double pixel_size(const studio *s) {
    return 2 * HALF_VIEW / s->height;
}

// Straight down on a floor, under a light that is straight up: a lamp is at a height of 8.
static studio *overhead(const trial *t, gn_light_type type, double size) {
    studio *s = open_space(t);
    studio_add(s, plate(-50, 50, -50, 50, 0), NULL, (gn_caster){0});
    studio_look_down(s, HALF_VIEW);
    add_lamp(t, type, (vec3){0, 8, 0}, size);
    return s;
}

// The x at which a shadow that comes in from the left ends.
static double edge_of_shadow(const studio *s) {
    return (whole_blot(s).area / s->height - s->width / 2.0) * pixel_size(s);
}

static void hold_edge(trial *t, const studio *s, double x) {
    hold(t, "edge's error, pixels", fabs(edge_of_shadow(s) - x) / pixel_size(s), 0.5);
}

CASE(edges_and_penumbrae_are_where_geometry_says, SOFT_WAYS) {
    for (int i = 0; i < 2 * LIGHT_TYPES; i++) {
        gn_light_type type = i / 2;
        double height = i % 2 ? 4 : 2, size = type == GN_SUN ? 0.05 : 0.3, noise;
        studio *s = overhead(t, type, size);
        studio_add(s, plate(-9, 0.25, -9, 9, height), NULL, unseen);
        studio_shoot(s);
        hold_edge(t, s, type == GN_SUN ? 0.25 : 0.25 * 8 / (8 - height));
        double width = 2 * height * (type == GN_SUN ? tan(size) : size / (8 - height));
        double found = penumbra_width(s, (rect){0, 0, s->width, s->height}, &noise);
        hold(t, "penumbra's error", fabs(found * pixel_size(s) / width - 1), 0.15);
    }
}

CASE(a_slanted_sun_throws_a_shadow_its_cotangent_long, SOFT_WAYS) {
    for (int elevation = 25; elevation < 90; elevation += 20) {
        studio *s = overhead(t, GN_SUN, 0);
        set_sun(s->lights, elevation, 90);
        studio_add(s, box((vec3){-9, 0, -9}, (vec3){-1, 1.5, 9}), NULL, unseen);
        studio_shoot(s);
        hold_edge(t, s, 1.5 / tan(radians(elevation)) - 1);
    }
}

CASE(mirrored_casters_and_cameras, SOFT_WAYS) {
    studio *s = overhead(t, GN_SUN, 0);
    mat4 mirror = scaled_and_moved((vec3){-1, 1, 1}, grey(0));
    studio_add(s, box((vec3){0.7, 1, -9}, (vec3){9, 2, 9}), &mirror, unseen);
    studio_shoot(s);
    hold_edge(t, s, -0.7);
    s->view = m4_multiply(&mirror, &s->view);
    studio_shoot(s);
    hold_edge(t, s, -0.7);
    assert_shade(s, on_floor(-1, 0), grey(0), 0.01);
}

// A strip for each bone, the last of which is alone in going far.
CASE(each_of_256_bones_moves_its_vertices, SOFT_WAYS) {
    enum { BONES = 256 };
    static float corners[BONES][6][3], weights[BONES][6][4];
    static uint8_t joints[BONES][6][4];
    static float4 bones[BONES][4];
    studio *s = overhead(t, GN_SUN, 0);
    for (int i = 0; i < BONES; i++) {
        memcpy(corners[i], plate(-9, 0, 0, 1.0 / 64, 0).corners, sizeof *corners);
        for (int k = 0; k < 6; k++) { // half of each vertex follows bone 0
            joints[i][k][3] = (uint8_t)i;
            weights[i][k][0] = weights[i][k][3] = 3;
        }
        mat4 bone = m4_translation((vec3){i == BONES - 1 ? 2 : 0, 1, i / 32.0 - 2});
        m4_store_columns(&bone, bones[i]);
    }
    gn_mesh_desc desc = {.positions.data = corners,
                         .vertex_count = 6 * BONES,
                         .joints.data = joints,
                         .weights.data = weights};
    studio_add_caster(
        s, desc, NULL,
        (gn_caster){.bones = &bones[0]->x, .bone_count = BONES, .role = GN_CAST_ONLY});
    studio_shoot(s);
    hold_edge(t, s, 1.0 / BONES);
    for (int i = BONES / 2; i < BONES; i++) bones[i][3].x = 2;
    studio_shoot(s);
    hold_edge(t, s, 0.5);
    assert_shade(s, on_floor(0.5, 1), grey(0), 0.01);
    assert_shade(s, on_floor(0.5, -1), grey(1), 0.01);
}

CASE(morphs_add_up_by_their_weights, SOFT_WAYS) {
    studio *s = overhead(t, GN_POINT, 0);
    soup base = plate(-9, -8, -9, 9, 4), wider = plate(0, 8, 0, 0, 0),
         narrower = plate(0, -1, 0, 0, 0);
    const gn_stream morphs[] = {{.data = wider.corners}, {.data = narrower.corners}};
    gn_mesh_desc desc = soup_desc(&base);
    desc.morphs = morphs;
    desc.morph_count = 2;
    const float weights[][2] = {{1, 0}, {1, 0.5f}, {0.875f, -1.75f}};
    gn_caster *sheet = studio_add_caster(s, desc, NULL, unseen);
    for (int i = 0; i < 3; i++) {
        sheet->morph_weights = weights[i];
        studio_shoot(s);
        hold_edge(t, s, 2 * (8 * weights[i][0] - weights[i][1] - 8.0));
    }
}

CASE(a_cut_out_ends_where_alpha_meets_the_cutoff, SOFT_WAYS) {
    studio *s = overhead(t, GN_SUN, 0);
    soup card = plate(-5, 5, -9, 9, 1);
    float alphas[6];
    for (int i = 0; i < 6; i++) alphas[i] = card.corners[i][0] < 0 ? 1 : 0;
    gn_mesh_desc desc = soup_desc(&card);
    desc.alphas.data = alphas;
    gn_caster *cut = studio_add_caster(s, desc, NULL, unseen);
    for (int tenths = 3; tenths <= 7; tenths += 2) {
        cut->alpha_cutoff = (float)tenths / 10;
        studio_shoot(s);
        hold_edge(t, s, 5 - tenths);
    }
}

CASE(roles_and_layers_choose_what_casts, SOFT_WAYS) {
    studio *s = overhead(t, GN_SUN, 0);
    studio_add(s, plate(-9, 0.5, -9, 9, 1), NULL, (gn_caster){.role = GN_RECEIVE_ONLY});
    studio_add(s, plate(-9, -1, -9, 9, 2), NULL, (gn_caster){.role = GN_CAST_ONLY, .layers = 1});
    studio_add(s, plate(-9, 1, -9, 9, 3), NULL, (gn_caster){.role = GN_CAST_ONLY, .layers = 6});
    const uint32_t ignored[] = {0, 4, 3, 8};
    const double edges[] = {1, -1, -HALF_VIEW * s->width / s->height, 1};
    for (int i = 0; i < 4; i++) {
        s->lights->ignored_layers = ignored[i];
        studio_shoot(s);
        hold_edge(t, s, edges[i]);
    }
}

CASE(shadows_fade_out_at_the_shadow_distance, SOFT_WAYS) {
    studio *s = outdoors(t, 90, 0);
    studio_add(s, plate(-50, 50, -90, 9, 30), NULL, unseen);
    studio_aim(s, (vec3){0, 10, 0}, (vec3){0, 10, -1});
    s->shadow_distance = 40;
    studio_shoot(s);
    for (int y = 0; y < 0.39 * s->height; y++) { // up to 78 away
        double distance = 10 / tan(radians(30)) / (1 - (2 * y + 1.0) / s->height);
        double expected = clamped((distance - 34) / 6, 0, 1); // over the last 15%
        hold(t, "fade's error", fabs(red_at(s, s->width / 2, y) - expected), 0.05);
    }
}

CASE(a_shift_of_the_origin_changes_and_redraws_nothing, SOFT_WAYS) {
    for (gn_light_type type = 0; type <= GN_POINT; type++) {
        studio *s = overhead(t, type, 0.01);
        soup ground = plate(-50, 50, -50, 50, 0), roof = plate(-9, 0.25, -9, 9, 4);
        gn_caster floor = s->casters[0],
                  shade = {.mesh = studio_mesh(s, soup_desc(&roof)), .role = GN_CAST_ONLY};
        for (int frame = 0; frame < 4; frame++) {
            vec3 shift = {0.37 * frame, 0, -11.3 * frame};
            mat4 to_host = m4_translation(shift);
            s->origin = v3_sub((vec3){4e6, 1e3, -5e6}, shift);
            s->lights->position[0] = (float)shift.x;
            s->lights->position[2] = (float)shift.z;
            studio_empty(s);
            studio_add(s, ground, &to_host, floor);
            studio_add(s, roof, &to_host, shade);
            studio_aim(s, v3_add(shift, (vec3){0, 10, 0}), shift);
            studio_render(s);
            if (frame) hold(t, "refits", gn_query(s->gn).refits, 0);
            if (frame && t->path == BY_MASK)
                hold(t, "casters drawn", gn_query(s->gn).casters_drawn, 0);
            studio_shoot(s);
            hold_edge(t, s, type == GN_SUN ? 0.25 : 0.5);
        }
    }
}

CASE(coloured_lamps_cast_coloured_shadows_and_keep_ambient, MASKED(GN_SOFT)) {
    studio *s = overhead(t, GN_POINT, 0);
    s->light_count = 0;
    const float colours[2][3] = {{1, 0.2f, 0}, {0, 0.6f, 1}};
    for (int i = 0; i < 2; i++) {
        add_lamp(t, GN_POINT, (vec3){i ? 2 : -2, 4, 0}, 0);
        memcpy(s->lights[i].color, colours[i], sizeof *colours);
        s->lights[i].intensity = 20;
    }
    studio_add(s, plate(-0.5, 0.5, -0.5, 0.5, 2), NULL, unseen);
    s->screen = (gn_screen){.ambient = {0.25f, 0.25f, 0.5f}};
    studio_shoot(s);
    for (int hidden = 0; hidden < 2; hidden++) {
        // Its shadow lies straight under the other lamp.
        const double own = 20 * 4 / pow(32, 1.5), other = 20.0 / 16;
        vec3 shade = studio_shade_at(s, on_floor(hidden ? -2 : 2, 0));
        const double found[] = {shade.x, shade.y, shade.z};
        for (int k = 0; k < 3; k++) {
            double kept = s->screen.ambient[k] + other * colours[!hidden][k];
            hold(t, "colour's error", fabs(found[k] - kept / (kept + own * colours[hidden][k])),
                 0.01);
        }
    }
    assert_shade(s, on_floor(0, 0), grey(1), 0);
}

CASE(the_first_frame_and_one_after_a_cut_are_as_good_as_the_tenth, SOFT_WAYS) {
    studio_set_quality(*t->state, GN_QUALITY_MEDIUM);
    studio *s = outdoors(t, 35, 70);
    const vec3 places[] = {{0, 0, 0}, {60, 0, -70}};
    for (int i = 0; i < 2; i++) add_box(s, places[i], v3_add(places[i], (vec3){0.3, 1, 0.3}));
    for (int i = 0; i < 2; i++) {
        studio_aim(s, v3_add(places[i], (vec3){1, 1.5, 2}), places[i]);
        double first = shoot_and_score(t).score.rmse;
        for (int frame = 1; frame < 9; frame++) studio_shoot(s);
        hold(t, "first rmse over the tenth", first / shoot_and_score(t).score.rmse, 1.2);
        hold(t, "rmse", first, 0.025);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edges_and_penumbrae_are_where_geometry_says),
        cmocka_unit_test(a_slanted_sun_throws_a_shadow_its_cotangent_long),
        cmocka_unit_test(mirrored_casters_and_cameras),
        cmocka_unit_test(each_of_256_bones_moves_its_vertices),
        cmocka_unit_test(morphs_add_up_by_their_weights),
        cmocka_unit_test(a_cut_out_ends_where_alpha_meets_the_cutoff),
        cmocka_unit_test(roles_and_layers_choose_what_casts),
        cmocka_unit_test(shadows_fade_out_at_the_shadow_distance),
        cmocka_unit_test(a_shift_of_the_origin_changes_and_redraws_nothing),
        cmocka_unit_test(coloured_lamps_cast_coloured_shadows_and_keep_ambient),
        cmocka_unit_test(the_first_frame_and_one_after_a_cut_are_as_good_as_the_tenth),
    };
    return RUN_ON_BOTH_APIS(tests);
}
