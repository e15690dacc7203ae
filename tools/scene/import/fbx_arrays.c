#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for memmem */
#include "fbx_arrays.h"

#include <stb_image.h>

const uint8_t *fbx_find_after(const uint8_t *from, const uint8_t *end, const char *text) {
    const uint8_t *match = memmem(from, (size_t)(end - from), text, strlen(text));
    return match ? match + strlen(text) : NULL;
}

/* Its type, count, encoding and length in bytes, then the bytes. */
static void read_binary(const uint8_t *array, const uint8_t *end, GArray *numbers) {
    enum { HEADER = 13, DEFLATED = 1, MOST_DEFLATION = 1032 };
    if (end - array < HEADER) return;
    size_t count = reader_u32(array + 1), length = reader_u32(array + 9);
    size_t size = count * (array[0] == 'd' ? sizeof(double) : sizeof(int32_t));
    if (length > (size_t)(end - array - HEADER) || size > MIN(MOST_DEFLATION * length, G_MAXINT))
        return;
    g_autofree void *values = g_malloc(size + 1);
    const char *bytes = (const char *)array + HEADER;
    if (reader_u32(array + 5) == DEFLATED) {
        if (stbi_zlib_decode_buffer(values, (int)size, bytes, (int)length) != (int)size) return;
    } else {
        if (length != size) return;
        memcpy(values, bytes, size);
    }
    for (size_t i = 0; i < count; i++) {
        double number = array[0] == 'd' ? ((double *)values)[i] : ((int32_t *)values)[i];
        g_array_append_val(numbers, number);
    }
}

/* Such as ": *2 { a: 100,50 }". */
static void read_text(const uint8_t *array, const uint8_t *end, GArray *numbers) {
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

GArray *fbx_read_array(const uint8_t *array, const uint8_t *end) {
    GArray *numbers = g_array_new(FALSE, FALSE, sizeof(double));
    if (array < end && (*array == 'd' || *array == 'i')) read_binary(array, end, numbers);
    if (array < end && *array == ':') read_text(array, end, numbers);
    return numbers;
}
