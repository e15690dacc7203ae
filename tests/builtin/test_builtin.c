/* The built-in scene is sound geometry, and its clips do what they promise. */
#include "scene/builtin/builtin.h"

#include <cglm/cglm.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static scene_model *scene;
static scene_pose *before, *after;

static int set_up(void **state) {
    scene_error error;
    scene = scene_builtin();
    if (!scene_stage(scene, &(scene_staging){0}, &error)) return -1;
    before = scene_pose_create(scene);
    after = scene_pose_create(scene);
    return 0;
}

static int tear_down(void **state) {
    scene_pose_free(before);
    scene_pose_free(after);
    scene_free(scene);
    return 0;
}

static void pose_both(const char *name, double seconds) {
    scene_error error;
    int clip = scene_find_clip(scene, name, &error);
    assert_int_not_equal(clip, SCENE_NONE);
    assert_true(scene->clips[clip].duration == seconds);
    scene_pose_update(before, clip, 0, NULL);
    scene_pose_update(after, clip, seconds, NULL);
}

static bool differ(const float *a, const float *b, int count) {
    for (int i = 0; i < count; i++)
        if (fabsf(a[i] - b[i]) > 1e-4f) return true;
    return false;
}

static int moved_lights(void) {
    int moved = 0;
    for (int i = 0; i < before->light_count; i++)
        moved += differ(before->lights[i].position, after->lights[i].position, 3);
    return moved;
}

static bool figure_moved(void) {
    int i = 0;
    while (i < before->instance_count && !before->instances[i].bones) i++;
    assert_true(i < before->instance_count);
    return differ(before->instances[i].bones, after->instances[i].bones,
                  16 * before->instances[i].bone_count);
}

/* An outline that was triangulated wrongly has a flat or flipped triangle. */
static void every_triangle_has_area_and_faces_its_normals(void **state) {
    for (int i = 0; i < scene->primitive_count; i++) {
        const scene_primitive *mesh = &scene->primitives[i];
        for (uint32_t *at = mesh->indices; at < mesh->indices + mesh->index_count; at += 3) {
            vec3 edges[2], normal;
            for (int k = 0; k < 3; k++) assert_in_range(at[k], 0, mesh->vertex_count - 1);
            for (int k = 0; k < 2; k++)
                glm_vec3_sub(&mesh->positions[3 * at[k + 1]], &mesh->positions[3 * at[0]],
                             edges[k]);
            glm_vec3_cross(edges[0], edges[1], normal);
            for (int k = 0; k < 3; k++)
                assert_true(glm_vec3_dot(normal, &mesh->normals[3 * at[k]]) > 1e-6f);
        }
    }
}

static void it_is_the_same_every_time(void **state) {
    scene_model *again = scene_builtin();
    assert_int_equal(again->primitive_count, scene->primitive_count);
    for (int i = 0; i < scene->primitive_count; i++)
        assert_memory_equal(again->primitives[i].positions, scene->primitives[i].positions,
                            3 * sizeof(float) * scene->primitives[i].vertex_count);
    scene_free(again);
}

static void play_moves_the_camera_and_the_figure_but_no_light(void **state) {
    pose_both("play", 2);
    assert_true(differ(before->camera->view, after->camera->view, 16));
    assert_true(figure_moved());
    assert_int_equal(moved_lights(), 0);
}

static void sweep_moves_every_light(void **state) {
    pose_both("sweep", 2);
    assert_int_equal(before->light_count, 2);
    assert_int_equal(moved_lights(), 2);
}

static void stroll_ends_where_it_starts(void **state) {
    pose_both("stroll", 12);
    assert_false(figure_moved());
    assert_false(differ(before->camera->view, after->camera->view, 16));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_triangle_has_area_and_faces_its_normals),
        cmocka_unit_test(it_is_the_same_every_time),
        cmocka_unit_test(play_moves_the_camera_and_the_figure_but_no_light),
        cmocka_unit_test(sweep_moves_every_light), cmocka_unit_test(stroll_ends_where_it_starts)};
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
