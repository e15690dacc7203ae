/* The ray tracer, against geometry with known answers. An orthographic camera at y = 0.5 looks
 * straight down on a floor, with x and z from -1 to 1 in view; the casters are above the camera. */
#include "reference/reference.h"

#include <glib.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { SIZE = 80 }; /* more than one tile */

static scene_model *scene;
static uint8_t *picture;

/* A strip from x = left to right that faces up. u runs from 0 to 1 across it. */
static scene_material *add_strip(float left, float right, float y) {
    float positions[] = {left, y, -9, left, y, 9, right, y, 9, right, y, -9};
    static float uvs[] = {0, 0, 0, 1, 1, 1, 1, 0};
    static uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    scene_material material = scene_default_material();
    scene_primitive strip = {4,          6,
                             indices,    scene_copy(scene, positions, 1, sizeof positions),
                             .uvs = uvs, .material = scene_add_material(scene, &material)};
    scene_node node = scene_default_node();
    node.mesh = scene_add_mesh(scene, &(scene_mesh){scene_add_primitive(scene, &strip), 1});
    scene_add_node(scene, &node);
    return &scene->materials[strip.material];
}

static scene_node looking_down(double x, double y) {
    scene_node node = scene_default_node();
    node.translation[0] = x;
    node.translation[1] = y;
    node.rotation[0] = -(node.rotation[3] = sqrtf(0.5f));
    return node;
}

static scene_light *add_light(scene_light_type type, double x, double y) {
    scene_node node = looking_down(x, y);
    node.light =
        scene_add_light(scene, &(scene_light){.type = type, .color = {1, 1, 1}, .intensity = 1});
    scene_add_node(scene, &node);
    return &scene->lights[node.light];
}

static int set_up(void **state) {
    scene = scene_create();
    scene_node node = looking_down(0, 0.5);
    node.camera = scene_add_camera(
        scene, &(scene_camera){.orthographic = true, .half_height = 1, .zfar = 10});
    scene->camera_node = scene_add_node(scene, &node);
    add_strip(-9, 9, 0);
    return 0;
}

static int tear_down(void **state) {
    scene_free(scene);
    g_clear_pointer(&picture, g_free);
    return 0;
}

static void note_progress(void *latest, double done) {
    assert_true(done > *(double *)latest);
    *(double *)latest = done;
}

static void trace(void) {
    scene_error error;
    double done = 0;
    scene_pose *pose = scene_pose_create(scene);
    g_free(picture);
    picture = reference_trace(pose, SIZE, SIZE, note_progress, &done, &error);
    scene_pose_free(pose);
#ifndef GNOMON_EMBREE
    assert_non_null(strstr(error.text, "Embree"));
    skip();
#endif
    assert_non_null(picture);
    assert_true(done == 1);
}

static const uint8_t *pixel_at(double x) {
    return &picture[4 * (SIZE / 2 * SIZE + (int)((x + 1) / 2 * SIZE))];
}

#define assert_pixel(x, red, green, blue, alpha)                                                   \
    assert_memory_equal(pixel_at(x), ((uint8_t[]){red, green, blue, alpha}), 4)

/* An edge over x = 0 hides a segment of the light's disc. */
static void expect_penumbra(double half_width) {
    trace();
    for (int i = 0; i < SIZE * SIZE; i++) {
        double x = (i % SIZE + 0.5) * 2 / SIZE - 1, chord = CLAMP(x / half_width, -1, 1);
        double lit = 0.5 + (asin(chord) + chord * sqrt(1 - chord * chord)) / G_PI;
        assert_float_equal(picture[4 * i] / 255.0, lit, 0.025);
        assert_int_equal(picture[4 * i + 3], REFERENCE_SCORED);
    }
}

static void a_suns_penumbra_is_a_disc_crossing_an_edge(void **state) {
    add_strip(-9, 0, 4);
    add_light(SCENE_SUN, 0, 0)->size = 0.2f;
    expect_penumbra(4 * tan(0.2));
}

static void a_lamps_penumbra_scales_with_the_casters_height(void **state) {
    add_strip(-9, 0, 10);
    add_strip(-9, 9, 31); /* behind the lamp */
    add_light(SCENE_POINT, 0, 30)->size = 1;
    expect_penumbra(1.0 * 10 / (30 - 10));
}

static void panes_multiply_and_the_camera_looks_through_them(void **state) {
    scene_material *cyan = add_strip(-9, 0.5f, 0.2f);
    cyan->transmission = 1;
    cyan->color[0] = 0;
    scene_material *yellow = add_strip(-0.5f, 9, 2);
    yellow->transmission = 1;
    yellow->color[2] = 0;
    yellow->alpha_mode = SCENE_BLEND;
    yellow->color[3] = 0.8f;
    add_light(SCENE_SUN, 0, 0);
    trace();
    assert_pixel(-0.8, 0, 255, 255, REFERENCE_SCORED);
    assert_pixel(0.2, 0, 255, 51, REFERENCE_SCORED);
    assert_pixel(0.8, 255, 255, 51, REFERENCE_SCORED);
}

static void cut_outs_follow_their_textures_wrap_mode(void **state) {
    static uint8_t hole_then_solid[] = {0, 0, 0, 0, 0, 0, 0, 255};
    static float twice_across[] = {0, 0, 0, 1, 2, 1, 2, 0};
    static const uint8_t expected[][4] = {[SCENE_REPEAT] = {255, 0, 255, 0},
                                          [SCENE_CLAMP] = {255, 0, 0, 0},
                                          [SCENE_MIRROR] = {255, 0, 0, 255}};
    scene_material *leaf = add_strip(-1, 1, 2);
    leaf->alpha_mode = SCENE_MASK;
    leaf->color_texture.image = scene_add_image(scene, &(scene_image){2, 1, hole_then_solid});
    scene->primitives[1].uvs = twice_across;
    add_light(SCENE_SUN, 0, 0);
    for (scene_wrap wrap = SCENE_REPEAT; wrap <= SCENE_MIRROR; wrap++) {
        leaf->color_texture.sampler.wrap[0] = wrap;
        trace();
        for (int i = 0; i < 4; i++) assert_int_equal(*pixel_at(0.5 * i - 0.75), expected[wrap][i]);
    }
}

static void a_back_face_casts_but_is_seen_only_if_double_sided(void **state) {
    scene_material *strip = add_strip(1, 0, 0.2f);
    add_light(SCENE_SUN, 0, 0);
    trace();
    assert_pixel(0.5, 0, 0, 0, REFERENCE_SCORED);
    strip->double_sided = true;
    trace();
    assert_pixel(0.5, 255, 255, 255, REFERENCE_SCORED);
}

static void mirroring_keeps_the_front_face(void **state) {
    add_strip(-1, 0, 0.2f);
    scene->nodes[scene->node_count - 1].scale[0] = -1;
    add_light(SCENE_SUN, 0, 0);
    trace();
    assert_pixel(0.5, 255, 255, 255, REFERENCE_SCORED);
}

static void lights_are_weighed_by_what_they_would_give(void **state) {
    add_strip(1, 9, 1);
    add_light(SCENE_SUN, 0, 0)->intensity = 2;
    add_light(SCENE_POINT, 4.0125, 3)->intensity = 125; /* blocked: 125 * (3 / 5) / 5^2 = 3 */
    trace();
    assert_in_range(*pixel_at(0.0125), 255 * 2 / 5 - 1, 255 * 2 / 5 + 1);
}

static void outside_a_cone_is_white(void **state) {
    add_strip(-9, 9, 1);
    add_light(SCENE_SPOT, 0, 2)->cone = atanf(0.5f / 2);
    trace();
    assert_pixel(0.3, 0, 0, 0, REFERENCE_SCORED);
    assert_pixel(0.49, 0, 0, 0, REFERENCE_UNSCORED);
    assert_pixel(0.6, 255, 255, 255, REFERENCE_UNSCORED);
}

static void grazed_and_averted_surfaces_are_not_scored(void **state) {
    add_light(SCENE_POINT, 0, 0.05);
    trace();
    assert_pixel(0.3, 255, 255, 255, REFERENCE_SCORED);
    assert_pixel(0.8, 255, 255, 255, REFERENCE_UNSCORED);
    scene->nodes[scene->node_count - 1].translation[1] = -1;
    trace();
    assert_pixel(0.3, 0, 0, 0, REFERENCE_AWAY);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {TEST(a_suns_penumbra_is_a_disc_crossing_an_edge),
                                       TEST(a_lamps_penumbra_scales_with_the_casters_height),
                                       TEST(panes_multiply_and_the_camera_looks_through_them),
                                       TEST(cut_outs_follow_their_textures_wrap_mode),
                                       TEST(a_back_face_casts_but_is_seen_only_if_double_sided),
                                       TEST(mirroring_keeps_the_front_face),
                                       TEST(lights_are_weighed_by_what_they_would_give),
                                       TEST(outside_a_cone_is_white),
                                       TEST(grazed_and_averted_surfaces_are_not_scored)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
