// What compare prints and writes, for a triangle that slides over a larger one.
#include "program.h"

#define CLIP_NAME "</script><h1>\"slide\" & <!--"
#define COMPARE "compare '" ROOF "' --size 96x64 "

static const char *text_of(const cJSON *object, const char *name) {
    return cJSON_GetStringValue(cJSON_GetObjectItem(object, name));
}

static void json_has_each_quality_of_a_technique(void **state) {
    static const char *const qualities[] = {"low", "medium", "high"};
    const cJSON *json = report_of("%s", COMPARE "--technique pcf --from 0.5 --time 0.6 --json");
    assert_string_equal(text_of(json, "animation"), CLIP_NAME);
    assert_true(figure(json, "time") == 0.6 && figure(json, "frames") == 3);
    const cJSON *results = cJSON_GetObjectItem(json, "results");
    assert_int_equal(cJSON_GetArraySize(results), 3);
    for (int i = 0; i < 3; i++) {
        const cJSON *result = cJSON_GetArrayItem(results, i);
        assert_string_equal(text_of(result, "technique"), "pcf");
        assert_string_equal(text_of(result, "quality"), qualities[i]);
        /* Scoring another frame, or no shadow at all, gives over 0.2. */
        assert_true(figure(result, "rmse") > 0 && figure(result, "rmse") < 0.15);
        assert_true(figure(result, "gpu_bytes") > 0);
    }
}

static void the_page_holds_every_technique_and_keeps_names_as_text(void **state) {
    const outcome result = shell("\"$GNOMON\" %s", COMPARE "--quality low --time 0");
    assert_success(&result);
    assert_contains(result.out, "\nsmoothies  low");
    assert_contains(result.out, "gnomon-compare.html");
    g_autofree char *page = NULL;
    assert_true(g_file_get_contents("gnomon-compare.html", &page, NULL, NULL));
    g_auto(GStrv) parts = g_regex_split_simple("application/json\">([^<]*)</script>", page, 0, 0);
    assert_int_equal(g_strv_length(parts), 3);
    const cJSON *json = parse_json(parts[1]);
    assert_string_equal(text_of(json, "animation"), CLIP_NAME);
    const cJSON *results = cJSON_GetObjectItem(json, "results");
    assert_int_equal(cJSON_GetArraySize(results), 7);
    assert_true(g_str_has_prefix(text_of(results->child, "image"), "data:image/png;base64,iVBOR"));
}

static void a_refusal_leaves_the_old_page(void **state) {
    assert_true(g_file_set_contents("gnomon-compare.html", "old", -1, NULL));
    outcome result = shell("\"$GNOMON\" %s", COMPARE "--camera 0,9,0:1,20,0");
    assert_refused(&result, 1, "nothing to compare");
    result = shell("\"$GNOMON\" %s", COMPARE "--technique reference");
    assert_refused(&result, 2, "against reference");
    result = shell("\"$GNOMON\" compare absent.glb -o page.png");
    assert_refused(&result, 2, "must end in .html");
    assert_string_equal(shell("cat *").out, "old");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(json_has_each_quality_of_a_technique),
        IN_FOLDER(the_page_holds_every_technique_and_keeps_names_as_text),
        IN_FOLDER(a_refusal_leaves_the_old_page)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
