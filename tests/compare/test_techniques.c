/* Holds each technique's error on the built-in scene, against the ray-traced truth. */
#include "headless.h"
#include "reference/reference.h"
#include "render/bench.h"
#include "scene/builtin/builtin.h"

#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { WIDTH = 384, HEIGHT = 216, BYTES = 4 * WIDTH * HEIGHT, TECHNIQUES = GN_VOLUME + 1 };

typedef struct view {
    const char *camera, *clip;
    headless_api api;
    double rmse[TECHNIQUES]; /* the most that each may have */
    double tint[TECHNIQUES]; /* likewise, where glass colours the light */
    double acne, leak, away; /* likewise, for all */
} view;

/* Leaves and railings make most of the error, so the windows' light is also scored alone. */
static uint8_t *only_colored(const uint8_t *truth) {
    uint8_t *colored = g_memdup2(truth, BYTES);
    for (uint8_t *pixel = colored; pixel < colored + BYTES; pixel += 4)
        if (abs(pixel[0] - pixel[2]) < 64) pixel[3] = REFERENCE_UNSCORED;
    return colored;
}

static bool within_limits(const view *v, gn_technique technique, const uint8_t *result,
                          const uint8_t *truth) {
    g_autofree uint8_t *colored = only_colored(truth);
    const reference_figures all = reference_score(result, truth, WIDTH, HEIGHT);
    const reference_figures tint = reference_score(result, colored, WIDTH, HEIGHT);
    print_message("%-5s %-10s rmse %.4f  tint %.4f  acne %.5f  leak %.5f  away %.5f\n", v->camera,
                  render_technique_names[technique], all.rmse, tint.rmse, all.acne, all.leak,
                  all.away);
    assert_true(tint.scored > 0.003); /* that light is in view */
    return all.rmse <= v->rmse[technique] && tint.rmse <= v->tint[technique] &&
           all.acne <= v->acne && all.leak <= v->leak && all.away <= v->away;
}

/* The last of a few frames is scored, so that a stale cache shows. */
static uint8_t *play(scene_pose *pose, const timeline *line, gn_technique technique) {
    const render_settings settings = {WIDTH, HEIGHT, RENDER_SHADOW, .technique = technique};
    scene_error error;
    renderer *r = renderer_create(pose, GN_QUALITY_MEDIUM, &error);
    assert_non_null(r);
    for (int frame = 0; frame < timeline_frame_count(line); frame++) {
        timeline_pose(line, frame, pose);
        if (!renderer_draw(r, pose, &settings, &error)) fail_msg("%s", error.text);
        glFinish(); /* so that what the library reads back never depends on timing */
    }
    uint8_t *rgba = renderer_read(r);
    renderer_free(r);
    return rgba;
}

static void check(const view *v) {
#ifndef GNOMON_EMBREE
    skip();
#endif
    scene_error error;
    scene_model *scene = scene_builtin();
    assert_true(scene_stage(scene, &(scene_staging){.camera = v->camera}, &error));
    scene_pose *pose = scene_pose_create(scene);
    const timeline line = {scene_find_clip(scene, v->clip, &error), 0.8, 1, 10};
    scene_pose_update(pose, line.clip, line.to, NULL);
    g_autofree uint8_t *truth = reference_trace(pose, WIDTH, HEIGHT, NULL, NULL, &error);
    assert_non_null(truth);

    headless gl;
    assert_null(headless_open(&gl, v->api));
    int failures = 0;
    for (gn_technique technique = 0; technique < (gn_technique)TECHNIQUES; technique++) {
        g_autofree uint8_t *result = play(pose, &line, technique);
        failures += !within_limits(v, technique, result, truth);
    }
    headless_close(&gl);
    scene_pose_free(pose);
    scene_free(scene);
    assert_int_equal(failures, 0);
}

/* In the order of gn_technique: soft, hard, pcf, vogel, pcss, smoothies, volume. */
static void the_yard_on_gl(void **state) {
    check(&(view){"yard",
                  "play",
                  HEADLESS_GL,
                  {0.16, 0.185, 0.157, 0.17, 0.162, 0.16, 0.185},
                  {0.29, 0.275, 0.27, 0.265, 0.29, 0.29, 0.275},
                  0.0005,
                  0.0012,
                  0.002});
}

static void the_nave_on_gles(void **state) {
    check(&(view){"nave",
                  "sweep",
                  HEADLESS_GLES,
                  {0.145, 0.16, 0.145, 0.155, 0.14, 0.145, 0.16},
                  {0.215, 0.225, 0.22, 0.215, 0.215, 0.215, 0.225},
                  0.001,
                  0.003,
                  0.001});
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_yard_on_gl),
                                       cmocka_unit_test(the_nave_on_gles)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
