/* A binary array is its type, count, encoding and length in bytes, then the bytes, little-endian.
 * A text array looks like ": *2 { a: 100,50 }". */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for memmem */
#include "fbx_edit.h"

#include <stb_image.h>

typedef union element {
    double d;
    float f;
    int32_t i;
    int64_t l;
} element;

static size_t element_size(int type) {
    if (type == 'd' || type == 'l') return 8;
    return type == 'f' || type == 'i' ? 4 : 0;
}

const uint8_t *fbx_find_after(const uint8_t *from, const uint8_t *end, const char *text) {
    const uint8_t *match = memmem(from, (size_t)(end - from), text, strlen(text));
    return match ? match + strlen(text) : NULL;
}

void fbx_read_binary_array(const uint8_t *array, const uint8_t *end, GArray *numbers) {
    enum { HEADER = 13, DEFLATED = 1, MOST_DEFLATION = 1032 };
    if (end - array < HEADER) return;
    size_t width = element_size(array[0]), size = width * reader_u32(array + 1);
    size_t length = reader_u32(array + 9);
    if (length > (size_t)(end - array - HEADER) || size > MIN(MOST_DEFLATION * length, G_MAXINT))
        return;
    const char *bytes = (const char *)array + HEADER;
    char *inflated = reader_u32(array + 5) == DEFLATED ? g_malloc(size + 1) : NULL;
    if (inflated) length = (size_t)stbi_zlib_decode_buffer(inflated, (int)size, bytes, (int)length);
    for (size_t at = 0; length == size && at < size; at += width) {
        element e = {0};
        memcpy(&e, (inflated ? inflated : bytes) + at, width);
        double number = e.d;
        if (array[0] == 'f') number = e.f;
        if (array[0] == 'i') number = e.i;
        if (array[0] == 'l') number = (double)e.l;
        g_array_append_val(numbers, number);
    }
    g_free(inflated);
}

void fbx_read_text_array(const uint8_t *array, const uint8_t *end, GArray *numbers) {
    const uint8_t *close = fbx_find_after(array, end, "}");
    const uint8_t *first = close ? fbx_find_after(array, close, "a:") : NULL;
    for (const char *at = (const char *)first; at;) {
        char *stop;
        double number = g_ascii_strtod(at, &stop);
        if (stop != at) g_array_append_val(numbers, number);
        while (g_ascii_isspace(*stop)) stop++;
        at = *stop == ',' ? stop + 1 : NULL;
    }
}

void fbx_write_binary_array(GString *out, char type, const GArray *numbers) {
    size_t width = element_size(type);
    const uint32_t header[] = {numbers->len, 0, numbers->len * (uint32_t)width};
    g_string_append_len(g_string_append_c(out, type), (const char *)header, sizeof header);
    for (guint i = 0; i < numbers->len; i++) {
        double number = g_array_index(numbers, double, i);
        element e = {.d = number};
        if (type == 'f') e.f = (float)number;
        if (type == 'l') e.l = (int64_t)number;
        g_string_append_len(out, (const char *)&e, (gssize)width);
    }
}

void fbx_write_text_array(GString *out, char type, const GArray *numbers) {
    g_string_append_printf(out, ": *%u { a: ", numbers->len);
    for (guint i = 0; i < numbers->len; i++) {
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        g_ascii_formatd(digits, sizeof digits, type == 'l' ? "%.0f" : "%.9g",
                        g_array_index(numbers, double, i));
        g_string_append(i > 0 ? g_string_append_c(out, ',') : out, digits);
    }
    g_string_append(out, " }");
}
