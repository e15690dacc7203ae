#include "reader.h"
#include "text.h"

#include <math.h>
#include <string.h>

enum { MAX_WARNINGS = 100, MAX_NAME_BYTES = 512 };

typedef struct deferred {
    void *thing;
    GDestroyNotify release;
} deferred;

bool reader_run(scene_reader *reader, reader_format *format, reader_bytes file) {
    if (setjmp(reader->escape)) return false;
    if (file.size == 0) reader_fail(reader, "the file is empty");
    format(reader, file);
    reader_validate(reader);
    reader_decode_images(reader);
    return true;
}

void reader_start(scene_reader *reader, reader_bytes file) {
    reader->bytes_read = file.size;
    reader->deferred = g_array_new(FALSE, FALSE, sizeof(deferred));
    reader->images = g_array_new(FALSE, FALSE, sizeof(reader_image));
    reader->files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    reader->listings =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref);
}

void reader_finish(scene_reader *reader) {
    for (guint i = reader->deferred->len; i-- > 0;) {
        deferred item = g_array_index(reader->deferred, deferred, i);
        item.release(item.thing);
    }
    g_array_unref(reader->deferred);
    g_array_unref(reader->images);
    g_hash_table_unref(reader->files);
    g_hash_table_unref(reader->listings);
}

void reader_fail(scene_reader *reader, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    scene_vfail(reader->error, format, arguments);
    va_end(arguments);
    longjmp(reader->escape, 1);
}

void reader_warn(scene_reader *reader, const char *format, ...) {
    scene_model *scene = reader->scene;
    if (scene->warning_count == MAX_WARNINGS) return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    char clean[MAX_NAME_BYTES];
    scene_clean_text(clean, sizeof clean, text);
    for (int i = 0; i < scene->warning_count; i++)
        if (strcmp(scene->warnings[i], clean) == 0) return;

    bool last = scene->warning_count == MAX_WARNINGS - 1;
    scene_add_warning(scene, last ? "further warnings are left out" : reader_name(reader, clean));
}

void reader_limit(scene_reader *reader, double count, int limit, const char *things) {
    if (count > limit) reader_fail(reader, "%.15g %s; the limit is %d", count, things, limit);
}

bool reader_all_finite(const float *numbers, size_t count) {
    bool finite = true;
    for (size_t i = 0; i < count; i++) finite &= isfinite(numbers[i]) != 0;
    return finite;
}

void reader_spend(scene_reader *reader, size_t count, size_t size) {
    double spent = (double)reader->bytes_spent + (double)count * (double)size;
    if (spent > SCENE_FREE_BYTES + SCENE_MAX_EXPANSION * (double)reader->bytes_read)
        reader_fail(reader, "the file would unpack to more than the limit of %d times its size",
                    SCENE_MAX_EXPANSION);
    if (spent + 4.0 * (double)reader->texels > SCENE_MAX_GIGABYTES * 1e9)
        reader_fail(reader, "the scene is past the limit of %d GB in memory", SCENE_MAX_GIGABYTES);
    reader->bytes_spent += count * size;
}

void *reader_alloc(scene_reader *reader, size_t count, size_t size) {
    reader_spend(reader, count, size);
    return scene_alloc(reader->scene, count, size);
}

void *reader_scratch(scene_reader *reader, size_t count, size_t size) {
    reader_spend(reader, count, size);
    return reader_defer(reader, g_malloc0_n(MAX(count, 1), size), g_free);
}

void *reader_defer(scene_reader *reader, void *thing, GDestroyNotify release) {
    deferred item = {thing, release};
    if (thing) g_array_append_val(reader->deferred, item);
    return thing;
}

reader_bytes reader_keep_text(scene_reader *reader, GString *text) {
    size_t size = text->len;
    return (reader_bytes){reader_defer(reader, g_string_free(text, FALSE), g_free), size};
}

const char *reader_name(scene_reader *reader, const char *text) {
    if (!*text) return "";
    char clean[MAX_NAME_BYTES];
    scene_clean_text(clean, sizeof clean, text);
    return scene_copy(reader->scene, clean, strlen(clean) + 1, 1);
}

/* The basis is exact, shear and all; the rotation and scale are there for clips to change. */
void reader_set_transform(scene_reader *reader, scene_node *node, const affine *transform) {
    affine_to_node(transform, node);
    node->basis = reader_alloc(reader, 9, sizeof(float));
    for (int i = 0; i < 9; i++) node->basis[i] = (float)transform->columns[i / 3][i % 3];
}
