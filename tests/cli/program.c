#include "program.h"

#include <glib/gstdio.h>
#include <stb_image.h>
#include <sys/wait.h>

static char *folder;
static GPtrArray *pictures, *reports;

int enter_empty_folder(void **state) {
    folder = g_dir_make_tmp("gnomon-test-XXXXXX", NULL);
    pictures = g_ptr_array_new_with_free_func(stbi_image_free);
    reports = g_ptr_array_new_with_free_func((GDestroyNotify)cJSON_Delete);
    g_setenv("GNOMON", GNOMON_PROGRAM, TRUE);
    g_unsetenv("DISPLAY");
    g_unsetenv("WAYLAND_DISPLAY");
    return folder ? g_chdir(folder) : -1;
}

int leave_folder(void **state) {
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(files));) g_remove(name);
    const int status = g_chdir("/") || g_rmdir(folder);
    g_ptr_array_unref(pictures);
    g_ptr_array_unref(reports);
    g_free(folder);
    return status;
}

static outcome run(const char *before, const char *format, va_list arguments) {
    g_autofree char *rest = g_strdup_vprintf(format, arguments);
    g_autofree char *line = g_strconcat(before, rest, NULL);
    g_autofree char *out = NULL, *err = NULL;
    int status = 0;
    assert_true(g_spawn_sync(NULL, (char *[]){"/bin/sh", "-c", line, NULL}, NULL, 0, NULL, NULL,
                             &out, &err, &status, NULL));
    outcome result = {.status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status)};
    g_strlcpy(result.out, out, sizeof result.out);
    g_strlcpy(result.err, err, sizeof result.err);
    return result;
}

outcome shell(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const outcome result = run("", format, arguments);
    va_end(arguments);
    return result;
}

const cJSON *parse_json(const char *text) {
    cJSON *json = cJSON_ParseWithOpts(text, NULL, true);
    if (!json) fail_msg("not JSON: %s", text);
    g_ptr_array_add(reports, json);
    return json;
}

const cJSON *report_of(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const outcome result = run("\"$GNOMON\" ", format, arguments);
    va_end(arguments);
    assert_success(&result);
    return parse_json(result.out);
}

double figure(const cJSON *report, const char *name) {
    const cJSON *item = cJSON_GetObjectItemCaseSensitive(report, name);
    if (!cJSON_IsNumber(item)) fail_msg("no number called %s", name);
    return cJSON_GetNumberValue(item);
}

void assert_success(const outcome *result) {
    if (result->status != 0) fail_msg("status %d: %s", result->status, result->err);
}

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part)) fail_msg("no \"%s\" in: %s", part, text);
}

void assert_refused(const outcome *result, int status, const char *cause) {
    assert_contains(result->err, cause);
    assert_int_equal(result->status, status);
    assert_string_equal(strchr(result->err, '\n'), "\n");
    assert_string_equal(result->out, "");
}

int count_files(void) {
    g_autoptr(GDir) files = g_dir_open(".", 0, NULL);
    int count = 0;
    while (g_dir_read_name(files)) count++;
    return count;
}

picture read_picture(const char *path) {
    picture p = {0};
    p.rgb = stbi_load(path, &p.width, &p.height, NULL, 3);
    if (!p.rgb) fail_msg("%s is not a picture", path);
    g_ptr_array_add(pictures, p.rgb);
    return p;
}

picture render(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const outcome result =
        run("\"$GNOMON\" render scene.gltf -o out.png --size 64x64 ", format, arguments);
    va_end(arguments);
    assert_success(&result);
    return read_picture("out.png");
}

const uint8_t *pixel(picture p, int x, int y) {
    return &p.rgb[((size_t)y * p.width + x) * 3];
}

double difference(picture a, picture b) {
    assert_int_equal(a.width, b.width);
    assert_int_equal(a.height, b.height);
    const int count = a.width * a.height * 3;
    double sum = 0;
    for (int i = 0; i < count; i++) sum += abs(a.rgb[i] - b.rgb[i]);
    return sum / count;
}
