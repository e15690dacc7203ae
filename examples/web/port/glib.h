// The little of GLib that the chapel and its renderer use. Emscripten has no port of it.
#pragma once
#include <alloca.h>
#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef unsigned int guint;
typedef unsigned long gulong;
typedef void *gpointer;
typedef const void *gconstpointer;
typedef void (*GDestroyNotify)(void *);

#define FALSE 0
#define TRUE 1
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(x, low, high) MIN(MAX(x, low), high)
#define G_N_ELEMENTS(array) (sizeof(array) / sizeof *(array))
#define GUINT_TO_POINTER(number) ((void *)(uintptr_t)(number))
#define GSIZE_TO_POINTER GUINT_TO_POINTER
#define GPOINTER_TO_UINT(pointer) ((guint)(uintptr_t)(pointer))
#define g_error(text) (fputs(text "\n", stderr), abort())
#define g_bit_storage(number) (32 - __builtin_clz((guint)(number) | 1))

// Running out of memory aborts.
void *g_realloc_n(void *old, size_t count, size_t size);
void *g_malloc0_n(size_t count, size_t size);
#define g_malloc_n g_malloc0_n
#define g_new0(type, count) ((type *)g_malloc0_n(count, sizeof(type)))
#define g_new g_new0
#define g_free free
#define g_alloca alloca

typedef struct GArray {
    union {
        char *data;
        void **pdata;
        char *str;
    };
    guint len, capacity, item_size;
    GDestroyNotify free_item;
} GArray, GPtrArray, GString, GHashTable;

GArray *g_array_new(bool terminated, bool cleared, guint item_size);
GArray *g_array_set_size(GArray *array, guint length);
GArray *g_array_insert_vals(GArray *array, guint at, const void *items, guint count);
void *g_array_free(GArray *array, bool with_items);
void g_array_unref(GArray *array);
#define g_array_index(array, type, index) (((type *)(array)->data)[index])
#define g_array_insert_val(array, at, item) g_array_insert_vals(array, at, &(item), 1)
#define g_array_append_val(array, item) g_array_append_vals(array, &(item), 1)
#define g_array_sort(array, compare) qsort((array)->data, (array)->len, (array)->item_size, compare)
GArray *g_array_append_vals(GArray *array, const void *items, guint count);

GPtrArray *g_ptr_array_new_with_free_func(GDestroyNotify free_item);
void g_ptr_array_add(GPtrArray *array, void *item);
#define g_ptr_array_unref g_array_unref

// Keys are compared as pointers, one by one.
GHashTable *g_hash_table_new_full(void *hash, void *equal, void *free_key,
                                  GDestroyNotify free_value);
void g_hash_table_insert(GHashTable *table, const void *key, void *value);
void *g_hash_table_lookup(const GHashTable *table, const void *key);
#define g_hash_table_destroy g_array_unref

GString *g_string_append(GString *string, const char *text);
void g_string_append_printf(GString *string, const char *format, ...);
char *g_strdelimit(char *text, const char *delimiters, char replacement);
#define g_string_new(text) g_string_append(g_array_new(false, false, 1), text)
#define g_str_has_prefix(text, prefix) (strncmp(text, prefix, strlen(prefix)) == 0)
#define g_strlcpy(to, from, size) snprintf(to, size, "%s", from)

void free_at(void *pointer);
void unref_at(GArray **array);
#define g_autofree __attribute__((cleanup(free_at)))
#define g_autoptr(type) __attribute__((cleanup(unref_at))) type *
