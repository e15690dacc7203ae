// What bench counts. Its times are only held to each other.
#include "quads.h"

#define BENCH "bench scene.gltf --size 64x64 --json "

static void it_plays_the_whole_clip(void **state) {
    write_quads((quads){0});
    const cJSON *report = report_of(BENCH "--animation slide");
    assert_true(cJSON_IsString(cJSON_GetObjectItem(report, "renderer")));
    assert_int_equal(figure(report, "frames"), 30);
    assert_float_equal(figure(report, "shadow_ms"),
                       (figure(report, "frame_ms") - figure(report, "unshadowed_ms")), 0.001);
    assert_true(figure(report, "worst_frame_ms") >= figure(report, "frame_ms"));
    assert_true(figure(report, "casters_drawn") >= 1); // the card moves in every frame
    assert_true(figure(report, "triangles") >= 2);
    assert_true(figure(report, "draws") >= 2);
    assert_true(figure(report, "gpu_bytes") > 0);
    assert_true(cJSON_GetArraySize(cJSON_GetObjectItem(report, "stages_ms")) >= 2);
}

static void the_camera_draws_only_what_it_sees(void **state) {
    write_quads((quads){0});
    const cJSON *both = report_of(BENCH "--time 0.1 --no-stages --api gles");
    const cJSON *upwards = report_of(BENCH "--time 0.1 --camera 0,1,0:0,2,0.1 --path forward");
    assert_int_equal(figure(both, "frames"), 3);
    assert_float_equal(figure(both, "camera_triangles"), 4, 0.001);
    assert_float_equal(figure(upwards, "camera_triangles"), 2, 0.001);
    assert_int_equal(cJSON_GetArraySize(cJSON_GetObjectItem(both, "stages_ms")), 0);
}

static void people_get_a_table(void **state) {
    write_quads((quads){0});
    outcome result = shell("\"$GNOMON\" bench scene.gltf --size 64x64 --fps 2");
    assert_success(&result);
    assert_contains(result.out, "\nframes              2\n");
    result = shell("\"$GNOMON\" bench scene.gltf --time 0");
    assert_refused(&result, 1, "no span of time");
}

int main(void) {
    const struct CMUnitTest tests[] = {IN_FOLDER(it_plays_the_whole_clip),
                                       IN_FOLDER(the_camera_draws_only_what_it_sees),
                                       IN_FOLDER(people_get_a_table)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
