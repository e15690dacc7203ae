#include "text.h"

#include <string.h>

static bool steers_terminal(gunichar c) {
    bool breaks_or_reorders = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    return g_unichar_iscntrl(c) || breaks_or_reorders;
}

void scene_clean_text(char *clean, size_t size, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)strnlen(text, size));
    size_t length = 0;
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar c = steers_terminal(g_utf8_get_char(at)) ? '?' : g_utf8_get_char(at);
        if (length + (size_t)g_unichar_to_utf8(c, NULL) >= size) break;
        length += (size_t)g_unichar_to_utf8(c, clean + length);
    }
    clean[length] = '\0';
}

void scene_vfail(scene_error *error, const char *format, va_list arguments) {
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    scene_clean_text(error->text, sizeof error->text, text);
}

bool scene_fail(scene_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    scene_vfail(error, format, arguments);
    va_end(arguments);
    return false;
}

int scene_find_name(const GPtrArray *names, const char *name, const char *kind,
                    scene_error *error) {
    for (guint i = 0; i < names->len; i++)
        if (*name && strcmp(names->pdata[i], name) == 0) return (int)i;
    guint64 index;
    if (g_ascii_string_to_unsigned(name, 10, 0, G_MAXINT, &index, NULL) && index < names->len)
        return (int)index;

    g_autoptr(GString) list = g_string_new(names->len ? "" : "none");
    for (guint i = 0; i < names->len; i++)
        g_string_append_printf(list, "%s%u \"%s\"", i ? ", " : "", i, (char *)names->pdata[i]);
    scene_fail(error, "no %s \"%s\"; the scene has %s", kind, name, list->str);
    return SCENE_NONE;
}

int scene_find_clip(const scene_model *scene, const char *name, scene_error *error) {
    if (!name) return scene->clip_count > 0 ? 0 : SCENE_NONE;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (int i = 0; i < scene->clip_count; i++)
        g_ptr_array_add(names, (void *)scene->clips[i].name);
    return scene_find_name(names, name, "animation", error);
}
