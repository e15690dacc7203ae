/* Typed, checked reads of JSON members. */
#include "gltf.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* Prepends the way from parent down to item, such as ".meshes[2].name". */
static bool find_place(const cJSON *parent, const cJSON *item, GString *place) {
    int index = 0;
    for (const cJSON *child = parent->child; child; child = child->next, index++) {
        if (child != item && !find_place(child, item, place)) continue;
        g_autofree char *step = child->string ? g_strdup_printf(".%.100s", child->string)
                                              : g_strdup_printf("[%d]", index);
        g_string_prepend(place, step);
        return true;
    }
    return false;
}

void gltf_fail(gltf *g, const cJSON *item, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *cause = reader_defer(g->reader, g_strdup_vprintf(format, arguments), g_free);
    va_end(arguments);
    GString *steps = g_string_new("");
    bool found = find_place(g->root, item, steps);
    const char *place = (const char *)reader_keep_text(g->reader, steps).data;
    reader_fail(g->reader, "%s %s", found ? place + 1 : "the file", cause);
}

const cJSON *gltf_member(const cJSON *object, const char *key) {
    const cJSON *item = cJSON_GetObjectItemCaseSensitive(object, key);
    return cJSON_IsNull(item) ? NULL : item;
}

const cJSON *gltf_require(gltf *g, const cJSON *object, const char *key) {
    const cJSON *item = gltf_member(object, key);
    if (!item) gltf_fail(g, object, "lacks \"%s\"", key);
    return item;
}

const cJSON *gltf_object(gltf *g, const cJSON *object, const char *key) {
    const cJSON *item = gltf_member(object, key);
    if (item && !cJSON_IsObject(item)) gltf_fail(g, item, "is not an object");
    return item;
}

const cJSON *gltf_array(gltf *g, const cJSON *object, const char *key) {
    const cJSON *item = gltf_member(object, key);
    if (item && !cJSON_IsArray(item)) gltf_fail(g, item, "is not an array");
    return item;
}

const cJSON *gltf_extension(gltf *g, const cJSON *object, const char *name) {
    return gltf_object(g, gltf_object(g, object, "extensions"), name);
}

gltf_table gltf_list(gltf *g, const cJSON *object, const char *key) {
    const cJSON *array = gltf_array(g, object, key), *item;
    gltf_table table = {0};
    if (!array) return table;
    table.items = reader_scratch(g->reader, (size_t)cJSON_GetArraySize(array), sizeof(void *));
    cJSON_ArrayForEach(item, array) {
        if (!cJSON_IsObject(item)) gltf_fail(g, item, "is not an object");
        table.items[table.count++] = item;
    }
    return table;
}

const char *gltf_string(gltf *g, const cJSON *object, const char *key, const char *fallback) {
    const cJSON *item = gltf_member(object, key);
    if (item && !cJSON_IsString(item)) gltf_fail(g, item, "is not a string");
    return item ? item->valuestring : fallback;
}

int gltf_choice(gltf *g, const cJSON *object, const char *key, const char *const *choices) {
    const char *text = gltf_string(g, object, key, choices[0]);
    for (int i = 0; choices[i]; i++)
        if (strcmp(text, choices[i]) == 0) return i;
    char *list = reader_defer(g->reader, g_strjoinv(", ", (char **)choices), g_free);
    gltf_fail(g, gltf_member(object, key), "is \"%.100s\", not one of %s", text, list);
}

const char *gltf_name(gltf *g, const cJSON *object) {
    return reader_name(g->reader, gltf_string(g, object, "name", ""));
}

static double number(gltf *g, const cJSON *item) {
    if (!cJSON_IsNumber(item)) gltf_fail(g, item, "is not a number");
    if (!(fabs(item->valuedouble) <= FLT_MAX)) gltf_fail(g, item, "is infinite or too large");
    return item->valuedouble;
}

float gltf_float(gltf *g, const cJSON *object, const char *key, float fallback) {
    const cJSON *item = gltf_member(object, key);
    return item ? (float)number(g, item) : fallback;
}

static const cJSON *first_number(gltf *g, const cJSON *object, const char *key, int count) {
    const cJSON *array = gltf_array(g, object, key);
    if (array && cJSON_GetArraySize(array) != count)
        gltf_fail(g, array, "has %d numbers, not %d", cJSON_GetArraySize(array), count);
    return array ? array->child : NULL;
}

bool gltf_doubles(gltf *g, const cJSON *object, const char *key, double *numbers, int count) {
    const cJSON *first = first_number(g, object, key, count);
    for (const cJSON *item = first; item; item = item->next) *numbers++ = number(g, item);
    return first != NULL;
}

bool gltf_vector(gltf *g, const cJSON *object, const char *key, float *numbers, int count) {
    const cJSON *first = first_number(g, object, key, count);
    for (const cJSON *item = first; item; item = item->next) *numbers++ = (float)number(g, item);
    return first != NULL;
}

static int whole(gltf *g, const cJSON *item) {
    double value = number(g, item);
    if (value < 0 || value > G_MAXINT || value != floor(value))
        gltf_fail(g, item, "is %.15g, not a whole number from 0 to %d", value, G_MAXINT);
    return (int)value;
}

int gltf_whole(gltf *g, const cJSON *object, const char *key, int fallback) {
    const cJSON *item = gltf_member(object, key);
    return item ? whole(g, item) : fallback;
}

int gltf_index(gltf *g, const cJSON *item, int count) {
    int index = item ? whole(g, item) : SCENE_NONE;
    if (index >= count) gltf_fail(g, item, "is index %d, but there are only %d", index, count);
    return index;
}
