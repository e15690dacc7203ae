/* gnomon compare as a user runs it, on a triangle that slides over a larger one. */
#include <cJSON.h>
#include <glib.h>
#include <glib/gstdio.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <sys/wait.h>

#include <cmocka.h>

#define CLIP_NAME "</script><h1>\"slide\" & <!--"
#define OLD_PAGE "what was there before"

static char *folder, *page_path, *printed, *complaint, *page;
static cJSON *json;

static int set_up(void **state) {
    folder = g_dir_make_tmp("gnomon-XXXXXX", NULL);
    page_path = g_build_filename(folder, "gnomon-compare.html", NULL);
    return !g_file_set_contents(page_path, OLD_PAGE, -1, NULL);
}

static int tear_down(void **state) {
    const int left_behind = g_remove(page_path) | g_rmdir(folder);
    char **texts[] = {&folder, &page_path, &printed, &complaint, &page};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) g_clear_pointer(texts[i], g_free);
    g_clear_pointer(&json, cJSON_Delete);
    return left_behind;
}

static int compare(const char *options) {
    g_autofree char *line = g_strconcat("program compare scene --size 96x64 ", options, NULL);
    g_auto(GStrv) words = g_strsplit(line, " ", 0);
    g_autofree char **arguments = g_memdup2(words, (g_strv_length(words) + 1) * sizeof *words);
    arguments[0] = PROGRAM;
    arguments[2] = SCENE;
    int status = 0;
    assert_true(
        g_spawn_sync(folder, arguments, NULL, 0, NULL, NULL, &printed, &complaint, &status, NULL));
    assert_true(WIFEXITED(status));
    assert_true(g_file_get_contents(page_path, &page, NULL, NULL));
#ifndef GNOMON_EMBREE
    if (strstr(complaint, "needs Embree")) skip();
#endif
    return WEXITSTATUS(status);
}

static const char *text_of(const cJSON *object, const char *name) {
    return cJSON_GetStringValue(cJSON_GetObjectItem(object, name));
}

static double number_of(const cJSON *object, const char *name) {
    return cJSON_GetNumberValue(cJSON_GetObjectItem(object, name));
}

static void json_has_each_quality_of_a_technique(void **state) {
    static const char *const qualities[] = {"low", "medium", "high"};
    assert_int_equal(compare("--technique pcf --from 0.5 --time 0.6 --json"), 0);
    json = cJSON_ParseWithOpts(printed, NULL, true);
    assert_string_equal(text_of(json, "animation"), CLIP_NAME);
    assert_true(number_of(json, "time") == 0.6 && number_of(json, "frames") == 3);
    const cJSON *results = cJSON_GetObjectItem(json, "results");
    assert_int_equal(cJSON_GetArraySize(results), 3);
    for (int i = 0; i < 3; i++) {
        const cJSON *result = cJSON_GetArrayItem(results, i);
        assert_string_equal(text_of(result, "technique"), "pcf");
        assert_string_equal(text_of(result, "quality"), qualities[i]);
        /* Scoring another frame, or no shadow at all, gives over 0.2. */
        assert_true(number_of(result, "rmse") > 0 && number_of(result, "rmse") < 0.15);
        assert_true(number_of(result, "gpu_bytes") > 0);
    }
}

static void the_page_holds_every_technique_and_keeps_names_as_text(void **state) {
    assert_int_equal(compare("--quality low --time 0"), 0);
    assert_non_null(strstr(printed, "\nsmoothies  low"));
    assert_non_null(strstr(printed, "gnomon-compare.html"));
    g_auto(GStrv) parts = g_regex_split_simple("application/json\">([^<]*)</script>", page, 0, 0);
    assert_int_equal(g_strv_length(parts), 3);
    json = cJSON_ParseWithOpts(parts[1], NULL, true);
    assert_string_equal(text_of(json, "animation"), CLIP_NAME);
    const cJSON *results = cJSON_GetObjectItem(json, "results");
    assert_int_equal(cJSON_GetArraySize(results), 7);
    assert_true(g_str_has_prefix(text_of(results->child, "image"), "data:image/png;base64,iVBOR"));
}

static void a_view_of_nothing_is_refused_and_the_old_page_stays(void **state) {
    assert_int_equal(compare("--camera 0,9,0:1,20,0"), 1);
    assert_non_null(strstr(complaint, "nothing to compare"));
    assert_string_equal(page, OLD_PAGE);
}

static void the_reference_is_not_compared_with_itself(void **state) {
    assert_int_equal(compare("--technique reference"), 2);
    assert_string_equal(page, OLD_PAGE);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {TEST(json_has_each_quality_of_a_technique),
                                       TEST(the_page_holds_every_technique_and_keeps_names_as_text),
                                       TEST(a_view_of_nothing_is_refused_and_the_old_page_stays),
                                       TEST(the_reference_is_not_compared_with_itself)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
