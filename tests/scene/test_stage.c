/* What staging adds, and what it leaves alone. */
#include "support.h"

typedef struct box {
    double middle[3];
    float size[3];
} box;

static scene_model *build(const box *boxes, size_t count, float scale) {
    static uint32_t indices[] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                 2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    scene_model *scene = scene_create();
    scene_material material = scene_default_material();
    scene_primitive cube = {8, 36, indices, scene_alloc(scene, 24, sizeof(float)),
                            .material = scene_add_material(scene, &material)};
    for (int i = 0; i < 24; i++) cube.positions[i] = i / 3 >> i % 3 & 1 ? 0.5f : -0.5f;
    scene_node node = scene_default_node();
    node.mesh = scene_add_mesh(scene, &(scene_mesh){scene_add_primitive(scene, &cube), 1});
    for (size_t b = 0; b < count; b++) {
        for (int i = 0; i < 3; i++) {
            node.translation[i] = boxes[b].middle[i] * scale;
            node.scale[i] = boxes[b].size[i] * scale;
        }
        scene_add_node(scene, &node);
    }
    return scene;
}

/* The first two are a yard with a crate; with all of them it is a closed room. */
static const box ROOM[] = {{{0, 0, 0}, {10, 0.1f, 10}}, {{0, 1, 0}, {2, 2, 2}},
                           {{0, 4, 0}, {10, 0.1f, 10}}, {{5, 2, 0}, {0.1f, 4, 10}},
                           {{-5, 2, 0}, {0.1f, 4, 10}}, {{0, 2, 5}, {10, 4, 0.1f}},
                           {{0, 2, -5}, {10, 4, 0.1f}}};
static const box *const CRATE = &ROOM[1];

static scene_pose *staged(scene_model *scene, scene_staging staging) {
    scene_error error;
    if (!scene_stage(scene, &staging, &error)) fail_msg("%s", error.text);
    return scene_pose_create(scene);
}

/* How far the first instance reaches from the middle of the picture, where 1 is its edge. */
static float reach_in_view(const scene_pose *pose, float aspect) {
    float corners[24], projection[16], reach = 0;
    scene_pose_vertices(pose, 0, corners, NULL);
    scene_camera_projection(&pose->camera->camera, aspect, projection);
    for (const float *p = corners; p < corners + 24; p += 3) {
        const float *m = pose->camera->view;
        float seen[3];
        for (int i = 0; i < 3; i++)
            seen[i] = m[i] * p[0] + m[4 + i] * p[1] + m[8 + i] * p[2] + m[12 + i];
        assert_true(-seen[2] > pose->camera->camera.znear && -seen[2] < pose->camera->camera.zfar);
        for (int i = 0; i < 2; i++)
            reach = fmaxf(reach, fabsf(seen[i] * projection[5 * i] / seen[2]));
    }
    return reach;
}

static void a_model_is_framed_lit_and_grounded_at_any_scale(void **state) {
    const float scales[] = {1e-5f, 1, 1e5f}, aspects[] = {0.5f, 2};
    for (int i = 0; i < 6; i++) {
        float scale = scales[i / 2], aspect = aspects[i % 2];
        scene_pose *pose = staged(build(CRATE, 1, scale), (scene_staging){.aspect = aspect});
        assert_in_range(100 * reach_in_view(pose, aspect), 70, 99);
        assert_int_equal(pose->light_count, 1);
        assert_true(pose->lights[0].light.size == SCENE_SUN_SIZE &&
                    pose->lights[0].direction[1] < 0);
        assert_int_equal(pose->instances[1].node, pose->scene->ground_node);
        assert_true(fabs(pose->instances[1].world[13] + pose->origin[1]) < 1e-3 * scale);
        assert_true(scene_pose_bounds(pose).max[0] < 1.01 * scale);
        close_pose(pose);
    }
}

static void a_yard_keeps_its_own_floor(void **state) {
    scene_pose *pose = staged(build(ROOM, 2, 1), (scene_staging){0});
    assert_int_equal(pose->scene->ground_node, SCENE_NONE);
    assert_true(pose->camera->position[1] > 5);
    close_pose(pose);
}

static void a_room_is_seen_and_lit_from_inside(void **state) {
    scene_pose *pose = staged(build(ROOM, G_N_ELEMENTS(ROOM), 1), (scene_staging){0});
    assert_int_equal(pose->scene->ground_node, SCENE_NONE);
    assert_int_equal(pose->light_count, 2);
    const float *places[] = {pose->camera->position, pose->lights[1].position};
    for (int i = 0; i < 2; i++) {
        float out = fmaxf(fabsf(places[i][0]), fabsf(places[i][2]));
        assert_true(out < 4.9f && places[i][1] > 0.1f && places[i][1] < 3.9f);
        assert_true(out > 1 || places[i][1] > 2);
    }
    close_pose(pose);
}

static void a_composed_scene_only_gets_its_lights_sized(void **state) {
    scene_model *scene =
        load(edited("files/dressed.gltf", "{\"mesh\": 0}", "{\"mesh\": 0}, {\"mesh\": 0}", NULL));
    int nodes = scene->node_count;
    scene_pose *pose = staged(scene, (scene_staging){0});
    assert_int_equal(scene->node_count, nodes);
    assert_string_equal(pose->camera->camera.name, "near");
    assert_true(pose->lights[1].light.size == 0);
    assert_true(pose->lights[2].light.size > 0 && pose->lights[2].light.size < 0.02f);
    close_pose(pose);
}

static void a_camera_that_sees_nothing_is_replaced_unless_asked_for(void **state) {
    const char *path = edited("files/dressed.gltf", "[0, 1, 5]", "[0, 1, -5]", NULL);
    scene_pose *pose = staged(load(path), (scene_staging){0});
    assert_string_equal(pose->camera->camera.name, "staged");
    assert_warned(pose->scene, "looks away");
    close_pose(pose);
    pose = staged(load(path), (scene_staging){.camera = "0"});
    assert_string_equal(pose->camera->camera.name, "near");
    close_pose(pose);
}

static void overrides_move_the_camera_and_turn_the_sun(void **state) {
    scene_staging wishes = {
        .eye = (double[]){9, 2, 3}, .target = (double[]){0, 2, 3}, .sun = (float[]){0, -3, 4}};
    scene_pose *pose = staged(load(edited("files/dressed.gltf", NULL)), wishes);
    ASSERT_FLOATS(pose->camera->view, 0, 0, 1, 0, 0, 1, 0, 0, -1, 0, 0, 0, 3, -2, -9, 1);
    assert_int_equal(pose->light_count, 4);
    ASSERT_FLOATS(pose->lights[3].direction, 0, -0.6, 0.8);
    ASSERT_FLOATS(&pose->lights[3].light.size, G_PI / 180);
    close_pose(pose);
}

static void an_unknown_camera_lists_the_cameras(void **state) {
    scene_model *scene = load(edited("files/dressed.gltf", NULL));
    scene_error error;
    assert_false(scene_stage(scene, &(scene_staging){.camera = "far"}, &error));
    assert_string_equal(error.text, "no camera \"far\"; the scene has 0 \"near\", 1 \"plan\"");
    scene_free(scene);
}

static void what_floats_cannot_draw_is_refused(void **state) {
    /* The second has the clip's last key, 4 along x, changed to 2^127. */
    scene_model *scenes[] = {build(CRATE, 1, 1e-20f),
                             load(edited("files/animated.gltf", "AAAAAIBA", "AAAAAAB/", NULL))};
    const char *causes[] = {"too small to draw", "the animation goes past"};
    for (int i = 0; i < 2; i++) {
        scene_error error;
        assert_false(scene_stage(scenes[i], &(scene_staging){0}, &error));
        assert_non_null(strstr(error.text, causes[i]));
        scene_free(scenes[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_is_framed_lit_and_grounded_at_any_scale),
        cmocka_unit_test(a_yard_keeps_its_own_floor),
        cmocka_unit_test(a_room_is_seen_and_lit_from_inside),
        cmocka_unit_test(a_composed_scene_only_gets_its_lights_sized),
        cmocka_unit_test(a_camera_that_sees_nothing_is_replaced_unless_asked_for),
        cmocka_unit_test(overrides_move_the_camera_and_turn_the_sun),
        cmocka_unit_test(an_unknown_camera_lists_the_cameras),
        cmocka_unit_test(what_floats_cannot_draw_is_refused),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
