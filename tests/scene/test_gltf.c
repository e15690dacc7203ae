/* What good glTF files become. */
#include "support.h"

static void gltf_and_glb_agree(void **state) {
    const char *paths[] = {edited("files/triangle.glb", NULL),
                           edited("files/triangle.gltf", "{", "\xEF\xBB\xBF\r\n{", NULL)};
    for (int i = 0; i < 2; i++) {
        scene_pose *pose = load_posed(paths[i], NULL, 0);
        ASSERT_CORNERS(pose, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0);
        assert_int_equal(pose->scene->warning_count, 0);
        close_pose(pose);
    }
}

static void strips_and_fans_become_triangles(void **state) {
    scene_pose *pose = load_posed(edited("files/geometry.gltf", NULL), NULL, 0);
    ASSERT_CORNERS(pose, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0);
    ASSERT_CORNERS(pose, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 1, 1, 0);
    assert_warned(pose->scene, "points and lines");
    close_pose(pose);
}

static void accessors_of_every_kind_unpack(void **state) {
    enum { SPARSE = 2, QUANTIZED, SUBSET };
    scene_pose *pose = load_posed(edited("files/geometry.gltf", NULL), NULL, 0);
    ASSERT_CORNERS(pose, SPARSE, 0, 0, 0, 5, 0, 0, 0, 7, 0);
    ASSERT_CORNERS(pose, QUANTIZED, -1, 0, 0, 1, 0, 0, 0, 1, 0);
    ASSERT_FLOATS(pose->scene->primitives[QUANTIZED].colors, 1, 0, 0.2, 1);
    ASSERT_CORNERS(pose, SUBSET, 1, 1, 0, 1, 0, 0, 0, 1, 0);
    assert_int_equal(pose->scene->primitives[SUBSET].vertex_count, 3);
    close_pose(pose);
}

static void instances_of_the_default_scene_are_placed(void **state) {
    scene_pose *pose = load_posed(edited("files/geometry.gltf", NULL), NULL, 0);
    assert_int_equal(pose->instance_count, 7);
    ASSERT_CORNERS(pose, 5, 10, 0, 100, 9, 0, 100, 10, 1, 100);
    ASSERT_CORNERS(pose, 6, 20, 0, 100, 20, 2, 100, 18, 0, 100);
    assert_true(pose->instances[5].mirrored && !pose->instances[6].mirrored);
    close_pose(pose);
}

static void compressed_meshes_unpack(void **state) {
    const char *names[] = {"files/meshopt.gltf", "files/draco.gltf"};
    for (int i = 0; i < 2; i++) {
        scene_pose *pose = load_posed(edited(names[i], NULL), NULL, 0);
        const scene_primitive *solid = pose->scene->primitives;
        float volume = 0;
        for (int k = 0; k < solid->index_count; k += 3) {
            const float *a = solid->positions + 3 * solid->indices[k];
            const float *b = solid->positions + 3 * solid->indices[k + 1];
            const float *c = solid->positions + 3 * solid->indices[k + 2];
            for (int x = 0; x < 3; x++)
                volume +=
                    a[x] * (b[(x + 1) % 3] * c[(x + 2) % 3] - b[(x + 2) % 3] * c[(x + 1) % 3]);
        }
        assert_int_equal(solid->index_count, 12);
        ASSERT_FLOATS(&volume, 2 * 3 * 4);
        for (int v = 0; i == 1 && v < solid->vertex_count; v++)
            ASSERT_FLOATS(solid->colors + 4 * v + 3, solid->positions[3 * v + 2] > 0 ? 0.2 : 1);
        close_pose(pose);
    }
}

static void materials_and_images_are_read(void **state) {
    scene_model *scene = load(edited("files/dressed.gltf", NULL));
    const scene_material *leaf = &scene->materials[0], *glass = &scene->materials[1];
    assert_true(leaf->alpha_mode == SCENE_MASK && leaf->alpha_cutoff == 0.25f &&
                leaf->double_sided);
    scene_sampler sampler = leaf->color_texture.sampler;
    assert_true(sampler.nearest && sampler.wrap[0] == SCENE_CLAMP &&
                sampler.wrap[1] == SCENE_MIRROR);
    assert_true(glass->alpha_mode == SCENE_BLEND && glass->transmission == 0.75f);
    ASSERT_FLOATS(glass->color, 0.5, 0.25, 1, 0.5);
    ASSERT_FLOATS(glass->emissive, 0, 1, 0);
    assert_int_equal(scene->image_count, 2); /* a PNG and a WebP */
    for (int i = 0; i < 2; i++)
        assert_memory_equal(scene->images[i].rgba, "\xFF\0\0\xFF\0\0\xFF\x80", 8);
    assert_warned(scene, "KHR_materials_sheen");
    scene_free(scene);
}

static void texture_transforms_are_baked(void **state) {
    scene_model *scene = load(edited("files/dressed.gltf", NULL));
    ASSERT_FLOATS(scene->primitives[0].uvs, 10, 20, 10, 18, 13, 20);
    ASSERT_FLOATS(scene->primitives[1].uvs, 0, 0, 0, 0, 0, 0);
    scene_free(scene);
}

static void lights_and_cameras_are_placed(void **state) {
    scene_pose *pose = load_posed(edited("files/dressed.gltf", NULL), NULL, 0);
    assert_int_equal(pose->light_count, 4); /* two nodes share one */
    ASSERT_FLOATS(pose->lights[0].direction, 0, -1, 0);
    ASSERT_FLOATS(&pose->lights[0].light.size, G_PI / 180);
    const scene_light *spot = &pose->lights[1].light;
    assert_true(spot->type == SCENE_SPOT && spot->range == 7 && spot->intensity == 20);
    assert_true(spot->inner_cone == 0.25f && spot->cone == 0.5f);
    ASSERT_FLOATS(pose->lights[1].position, 1, 2, 3);
    ASSERT_FLOATS(pose->cameras[0].view, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, -5, 1);

    float m[16];
    scene_camera_projection(&pose->cameras[0].camera, 2, m);
    ASSERT_FLOATS(m + 10, -1, -1, 0, 0, -0.2, 0);
    scene_camera_projection(&pose->cameras[1].camera, 2, m);
    ASSERT_FLOATS(m, 1.0 / 6, 0, 0, 0, 0, 1.0 / 3, 0, 0, 0, 0, -0.2, 0, 0, 0, -1, 1);
    close_pose(pose);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gltf_and_glb_agree),
        cmocka_unit_test(strips_and_fans_become_triangles),
        cmocka_unit_test(accessors_of_every_kind_unpack),
        cmocka_unit_test(instances_of_the_default_scene_are_placed),
        cmocka_unit_test(compressed_meshes_unpack),
        cmocka_unit_test(materials_and_images_are_read),
        cmocka_unit_test(texture_transforms_are_baked),
        cmocka_unit_test(lights_and_cameras_are_placed),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
