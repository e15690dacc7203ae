#include "glib.h"

#include "scene/scene.h"

void *g_realloc_n(void *old, size_t count, size_t size) {
    void *memory = count <= SIZE_MAX / MAX(size, 1) ? realloc(old, MAX(count * size, 1)) : NULL;
    if (!memory) g_error("out of memory");
    return memory;
}

void *g_malloc0_n(size_t count, size_t size) {
    return memset(g_realloc_n(NULL, count, size), 0, count * size);
}

GArray *g_array_new(bool terminated, bool cleared, guint item_size) {
    (void)terminated, (void)cleared;
    GArray *array = g_new0(GArray, 1);
    array->item_size = item_size;
    return array;
}

// There is always room for one more item, which strings need.
GArray *g_array_set_size(GArray *array, guint length) {
    if (length >= array->capacity) {
        array->capacity = 2 * length + 1;
        array->data = g_realloc_n(array->data, array->capacity, array->item_size);
    }
    array->len = length;
    return array;
}

GArray *g_array_insert_vals(GArray *array, guint at, const void *items, guint count) {
    guint size = array->item_size, after = array->len - at;
    char *place = g_array_set_size(array, array->len + count)->data + at * size;
    memmove(place + count * size, place, after * size);
    memcpy(place, items, count * size);
    return array;
}

GArray *g_array_append_vals(GArray *array, const void *items, guint count) {
    return g_array_insert_vals(array, array->len, items, count);
}

void *g_array_free(GArray *array, bool with_items) {
    void *items = with_items ? NULL : array->data;
    if (with_items) free(array->data);
    free(array);
    return items;
}

void g_array_unref(GArray *array) {
    for (guint i = 0; array->free_item && i < array->len; i++)
        array->free_item(*(void **)(array->data + i * array->item_size));
    g_array_free(array, true);
}

GPtrArray *g_ptr_array_new_with_free_func(GDestroyNotify free_item) {
    GPtrArray *array = g_array_new(false, false, sizeof(void *));
    array->free_item = free_item;
    return array;
}

void g_ptr_array_add(GPtrArray *array, void *item) {
    g_array_append_val(array, item);
}

// Each item is a value, then its key.
GHashTable *g_hash_table_new_full(void *hash, void *equal, void *free_key,
                                  GDestroyNotify free_value) {
    (void)hash, (void)equal, (void)free_key;
    GHashTable *table = g_ptr_array_new_with_free_func(free_value);
    table->item_size *= 2;
    return table;
}

void g_hash_table_insert(GHashTable *table, const void *key, void *value) {
    g_array_append_vals(table, (const void *[]){value, key}, 1);
}

void *g_hash_table_lookup(const GHashTable *table, const void *key) {
    for (guint i = 0; i < table->len; i++)
        if (table->pdata[2 * i + 1] == key) return table->pdata[2 * i];
    return NULL;
}

GString *g_string_append(GString *string, const char *text) {
    g_array_append_vals(string, text, strlen(text));
    string->str[string->len] = 0;
    return string;
}

void g_string_append_printf(GString *string, const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_autofree char *text = NULL;
    if (vasprintf(&text, format, values) < 0) g_error("out of memory");
    va_end(values);
    g_string_append(string, text);
}

char *g_strdelimit(char *text, const char *delimiters, char replacement) {
    for (char *at = text; (at = strpbrk(at, delimiters)); at++) *at = replacement;
    return text;
}

void free_at(void *pointer) {
    free(*(void **)pointer);
}

void unref_at(GArray **array) {
    g_array_unref(*array);
}

// In place of scene/text.c, which needs GLib's Unicode. The page shows messages as plain text.
bool scene_fail(scene_error *error, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(error->text, sizeof error->text, format, values);
    va_end(values);
    return false;
}
