/* Clips, skins, morphs and precision. Every node of the sample has the same name. */
#include "support.h"

static void assert_x(const char *clip, double seconds, double x) {
    scene_pose *pose = load_posed(edited("files/animated.gltf", NULL), clip, seconds);
    ASSERT_FLOATS(pose->instances[0].world + 12, x, 0, 0);
    close_pose(pose);
}

static void keys_interpolate_and_hold_at_the_ends(void **state) {
    assert_x("linear", 0, 0);
    assert_x("linear", 1.5, 1);
    assert_x("linear", 9, 4);
    assert_x("step", 2.9, 0);
    assert_x("step", 3, 4);
    assert_x("cubic", 2, 0.5 * 4 + 0.125 * 2 * 8);
    assert_x("cubic", 9, 4);
}

static void rotations_turn_evenly_the_short_way(void **state) {
    scene_pose *pose = load_posed(edited("files/animated.gltf", NULL), "turn", 1.5);
    ASSERT_FLOATS(pose->instances[0].world, cos(G_PI / 8), sin(G_PI / 8), 0);
    close_pose(pose);
}

static void morphs_start_from_the_mesh_weights(void **state) {
    scene_pose *pose = load_posed(edited("files/animated.gltf", NULL), "morph", 2);
    ASSERT_CORNERS(pose, 0, 0, 0, 2, 1, 0, 2, 0, 1, 2);
    scene_pose_update(pose, SCENE_NONE, 0, NULL);
    ASSERT_CORNERS(pose, 0, 0, 0, 1, 1, 0, 1, 0, 1, 1);
    close_pose(pose);
}

static void skins_ignore_their_node_and_normalise_weights(void **state) {
    scene_pose *pose = load_posed(edited("files/animated.gltf", NULL), "bend", 3);
    ASSERT_CORNERS(pose, 1, 0, 0, 0, 1, 0.5, -0.5, 0, 1, 0);
    float positions[9], normals[9];
    scene_pose_vertices(pose, 1, positions, normals);
    ASSERT_FLOATS(normals, 0, 0, 1, 0, -sqrt(0.5), sqrt(0.5), 0, -1, 0);
    assert_true(fabs(scene_pose_bounds(pose).min[2] + 0.5) < 1e-6);
    close_pose(pose);
}

static void what_holds_still_keeps_its_bits(void **state) {
    scene_pose *pose = load_posed(edited("files/animated.gltf", "\"children\"",
                                         "\"rotation\": [0.1, 0.2, 0.3, 0.9], \"children\"", NULL),
                                  "linear", 0);
    scene_instance before = pose->instances[1];
    float bones[32];
    memcpy(bones, before.bones, sizeof bones);
    scene_pose_update(pose, scene_find_clip(pose->scene, "bend", &(scene_error){0}), 2, NULL);
    scene_pose_update(pose, 0, 2.345, NULL);
    assert_memory_equal(before.world, pose->instances[1].world, sizeof before.world);
    assert_memory_equal(bones, pose->instances[1].bones, sizeof bones);
    close_pose(pose);
}

static void a_far_scene_keeps_its_precision(void **state) {
    scene_model *scene = load(edited("files/triangle.gltf", "\"mesh\": 0",
                                     "\"mesh\": 0, \"translation\": [1000000.001, 0, 0]", NULL));
    assert_true(scene_stage(scene, &(scene_staging){0}, &(scene_error){0}));
    scene_pose *pose = scene_pose_create(scene);
    assert_true(fabs(pose->instances[0].world[12] + pose->origin[0] - 1000000.001) < 1e-6);
    assert_true(fabs(scene_pose_bounds(pose).max[0] - 1000001.001) < 1e-6);
    close_pose(pose);
}

static void clips_are_found_by_name_or_index(void **state) {
    scene_model *scene = load(edited("files/animated.gltf", "\"cubic\"", "\"0\"", NULL));
    scene_error error;
    assert_int_equal(scene_find_clip(scene, "step", &error), 1);
    assert_int_equal(scene_find_clip(scene, "5", &error), 5);
    assert_int_equal(scene_find_clip(scene, "0", &error), 2);
    assert_int_equal(scene_find_clip(scene, "6", &error), SCENE_NONE);
    assert_non_null(strstr(error.text, "0 \"linear\", 1 \"step\""));
    assert_true(scene->clips[0].duration == 3);
    scene_free(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_interpolate_and_hold_at_the_ends),
        cmocka_unit_test(rotations_turn_evenly_the_short_way),
        cmocka_unit_test(morphs_start_from_the_mesh_weights),
        cmocka_unit_test(skins_ignore_their_node_and_normalise_weights),
        cmocka_unit_test(what_holds_still_keeps_its_bits),
        cmocka_unit_test(a_far_scene_keeps_its_precision),
        cmocka_unit_test(clips_are_found_by_name_or_index),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
