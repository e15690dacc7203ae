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

typedef struct limits {
    double rmse, tint; /* tint: the rmse where glass colours the light */
    double acne, leak, away;
} limits;

typedef struct view {
    const char *camera, *clip;
    headless_api api;
    const limits *most; /* for each technique */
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
    const limits most = v->most[technique];
    return all.rmse <= most.rmse && tint.rmse <= most.tint && all.acne <= most.acne &&
           all.leak <= most.leak && all.away <= most.away;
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

static void the_yard_on_gl(void **state) {
    static const limits most[TECHNIQUES] = {
        [GN_SOFT] = {0.160, 0.290, 0.0005, 0.0012, 0.0020},
        [GN_HARD] = {0.185, 0.275, 0.0005, 0.0012, 0.0020},
        [GN_PCF] = {0.157, 0.270, 0.0005, 0.0012, 0.0020},
        [GN_VOGEL] = {0.170, 0.265, 0.0005, 0.0012, 0.0020},
        [GN_PCSS] = {0.162, 0.290, 0.0005, 0.0012, 0.0020},
        [GN_SMOOTHIES] = {0.200, 0.315, 0.0020, 0.0018, 0.0027},
        [GN_VOLUME] = {0.158, 0.255, 0.0005, 0.0006, 0.0006},
    };
    check(&(view){"yard", "play", HEADLESS_GL, most});
}

static void the_nave_on_gles(void **state) {
    static const limits most[TECHNIQUES] = {
        [GN_SOFT] = {0.145, 0.215, 0.0005, 0.0020, 0.0010},
        [GN_HARD] = {0.160, 0.225, 0.0005, 0.0020, 0.0010},
        [GN_PCF] = {0.145, 0.220, 0.0005, 0.0020, 0.0010},
        [GN_VOGEL] = {0.155, 0.215, 0.0010, 0.0030, 0.0010},
        [GN_PCSS] = {0.140, 0.215, 0.0005, 0.0020, 0.0010},
        [GN_SMOOTHIES] = {0.157, 0.240, 0.0010, 0.0030, 0.0010},
        [GN_VOLUME] = {0.143, 0.215, 0.0005, 0.0005, 0.0005},
    };
    check(&(view){"nave", "sweep", HEADLESS_GLES, most});
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_yard_on_gl),
                                       cmocka_unit_test(the_nave_on_gles)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
