// What info says of a scene.
#include "program.h"

#define SAMPLE(name) "'" SCENE_SAMPLES "/" name "'"

static void assert_greatest_x(const char *arguments, double x) {
    const cJSON *report = report_of("info --json %s", arguments);
    const cJSON *max = cJSON_GetObjectItem(cJSON_GetObjectItem(report, "bounds"), "max");
    assert_float_equal(cJSON_GetNumberValue(cJSON_GetArrayItem(max, 0)), x, 1e-5);
}

static void it_counts_each_instance_and_nothing_staged(void **state) {
    const cJSON *report = report_of("info --json %s", SAMPLE("geometry.gltf"));
    assert_int_equal(figure(report, "triangles"), 9);
    assert_int_equal(cJSON_GetArraySize(cJSON_GetObjectItem(report, "lights")), 0);
    assert_int_equal(cJSON_GetArraySize(cJSON_GetObjectItem(report, "warnings")), 2);
}

static void its_bounds_are_posed_only_when_asked(void **state) {
    assert_greatest_x(SAMPLE("animated.gltf"), 1);
    assert_greatest_x(SAMPLE("animated.gltf") " --time 2", 3);
    assert_greatest_x(SAMPLE("animated.gltf") " --time 2 --animation 2", 5);
    const outcome result = shell("\"$GNOMON\" info %s --animation dance", SAMPLE("animated.gltf"));
    assert_refused(&result, 1, "\"cubic\"");
}

static void its_text_lists_cameras_and_lights(void **state) {
    const outcome result = shell("\"$GNOMON\" info %s", SAMPLE("dressed.gltf"));
    assert_success(&result);
    assert_contains(result.out, "1  \"plan\"  orthographic  position 0,0,0  height 6\n");
    assert_contains(result.out, "sun  intensity 1  direction 0,-1,0  angular_diameter 2\n");
    assert_contains(result.out, "KHR_materials_sheen");
}

int main(void) {
    const struct CMUnitTest tests[] = {IN_FOLDER(it_counts_each_instance_and_nothing_staged),
                                       IN_FOLDER(its_bounds_are_posed_only_when_asked),
                                       IN_FOLDER(its_text_lists_cameras_and_lights)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
