#include "report.h"

#include "reference/reference.h"
#include "report_text.h"

bool report_add_picture(cJSON *object, const char *name, const uint8_t *rgba, int width, int height,
                        scene_error *error) {
    g_autoptr(GBytes) png = cli_encode_png(rgba, width, height, error);
    if (!png) return false;
    g_autofree char *base64 = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
    g_autofree char *url = g_strconcat("data:image/png;base64,", base64, NULL);
    cJSON_AddStringToObject(object, name, url);
    return true;
}

bool report_add_truth(cJSON *report, const uint8_t *truth, int width, int height,
                      scene_error *error) {
    const size_t bytes = 4 * (size_t)width * (size_t)height;
    g_autofree uint8_t *colors = g_memdup2(truth, bytes);
    g_autofree uint8_t *scored = g_memdup2(truth, bytes);
    for (size_t i = 0; i < bytes; i += 4) {
        memset(&scored[i], truth[i + 3] == REFERENCE_UNSCORED ? 0 : UINT8_MAX, 3);
        colors[i + 3] = scored[i + 3] = UINT8_MAX;
    }
    return report_add_picture(report, "truth", colors, width, height, error) &&
           report_add_picture(report, "scored", scored, width, height, error);
}

bool report_write(const char *path, const cJSON *report, scene_error *error) {
    char *json = cJSON_PrintUnformatted(report);
    g_autoptr(GString) data = g_string_new(json);
    cJSON_free(json);
    g_string_replace(data, "<", "\\u003c", 0); // so that no name can end its script element
    g_autofree char *page =
        g_strconcat(report_page, "<style>\n", report_style, "</style>\n",
                    "<script id=\"report\" type=\"application/json\">", data->str, "</script>\n",
                    "<script>", report_script, "</script>\n", NULL);
    return cli_write_file(path, page, strlen(page), error);
}
