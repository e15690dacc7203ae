/* Unpacks accessors of any component type, sparse or not, into floats or indices. */
#include "gltf.h"

#include <string.h>

enum { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT = 5125, FLOAT };

/* How elements are stored, and what they become. Both floats and indices take four bytes. */
typedef struct layout {
    int type, width;
    bool normalized, as_indices;
} layout;

typedef struct elements {
    const uint8_t *first; /* NULL: all zero */
    size_t stride;
} elements;

static size_t component_size(int type) {
    return type <= UNSIGNED_BYTE ? 1 : type <= UNSIGNED_SHORT ? 2 : 4;
}

static int read_component_type(gltf *g, const cJSON *object, bool as_indices) {
    const cJSON *item = gltf_require(g, object, "componentType");
    int type = gltf_whole(g, object, "componentType", 0);
    bool is_unsigned = type == UNSIGNED_BYTE || type == UNSIGNED_SHORT || type == UNSIGNED_INT;
    if (!is_unsigned && (as_indices || (type != BYTE && type != SHORT && type != FLOAT)))
        gltf_fail(g, item, "is %d, which is not a type for %s", type,
                  as_indices ? "indices" : "components");
    return type;
}

static layout read_layout(gltf *g, const cJSON *accessor, bool as_indices) {
    static const char *const TYPES[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT4", NULL};
    static const int WIDTHS[] = {1, 2, 3, 4, 16};
    gltf_require(g, accessor, "type");
    return (layout){.type = read_component_type(g, accessor, as_indices),
                    .width = WIDTHS[gltf_choice(g, accessor, "type", TYPES)],
                    .normalized = cJSON_IsTrue(gltf_member(accessor, "normalized")),
                    .as_indices = as_indices};
}

/* object has the "bufferView" and "byteOffset". */
static elements locate(gltf *g, const cJSON *object, layout format, size_t count) {
    int view = gltf_index(g, gltf_member(object, "bufferView"), g->views.count);
    if (view == SCENE_NONE) return (elements){0};
    reader_bytes bytes = gltf_view_bytes(g, view);
    size_t size = component_size(format.type) * (size_t)format.width;
    size_t offset = (size_t)gltf_whole(g, object, "byteOffset", 0);
    size_t stride = (size_t)gltf_whole(g, g->views.items[view], "byteStride", 0);
    if (stride == 0) stride = size;
    if (stride < size) gltf_fail(g, object, "has elements wider than its view's byteStride");
    if (offset + (count ? (count - 1) * stride + size : 0) > bytes.size)
        gltf_fail(g, object, "runs past the end of its buffer view");
    return (elements){bytes.data + offset, stride};
}

static uint32_t read_unsigned(const uint8_t *at, int type) {
    if (type <= UNSIGNED_BYTE) return at[0];
    return type <= UNSIGNED_SHORT ? at[0] | (uint32_t)at[1] << 8 : reader_u32(at);
}

static float to_float(uint32_t bits, layout format) {
    bool is_signed = format.type == BYTE || format.type == SHORT;
    double range = (double)((uint64_t)1 << 8 * component_size(format.type));
    double value = is_signed && bits >= range / 2 ? bits - range : bits;
    if (format.normalized) value = MAX(value / ((is_signed ? range / 2 : range) - 1), -1);
    return (float)value;
}

static void unpack(const uint8_t *from, layout format, uint8_t *to) {
    for (int i = 0; i < format.width; i++, from += component_size(format.type), to += 4) {
        uint32_t bits = read_unsigned(from, format.type);
        if (format.as_indices || format.type == FLOAT)
            memcpy(to, &bits, 4);
        else
            memcpy(to, &(float){to_float(bits, format)}, 4);
    }
}

static void apply_sparse(gltf *g, const cJSON *sparse, layout format, size_t count, uint8_t *data) {
    size_t changes = (size_t)gltf_whole(g, sparse, "count", 0);
    if (changes > count) gltf_fail(g, sparse, "has more elements than its accessor");
    const cJSON *indices = gltf_require(g, sparse, "indices");
    layout index_format = {.type = read_component_type(g, indices, true), .width = 1};
    elements places = locate(g, indices, index_format, changes);
    elements values = locate(g, gltf_require(g, sparse, "values"), format, changes);
    if (!places.first || !values.first) gltf_fail(g, sparse, "lacks a \"bufferView\"");
    for (size_t i = 0; i < changes; i++) {
        size_t place = read_unsigned(places.first + i * places.stride, index_format.type);
        if (place >= count) gltf_fail(g, sparse, "changes element %zu of %zu", place, count);
        unpack(values.first + i * values.stride, format, data + place * 4 * (size_t)format.width);
    }
}

static void *read_accessor(gltf *g, const cJSON *accessor, layout format, int *element_count) {
    gltf_require(g, accessor, "count");
    *element_count = gltf_whole(g, accessor, "count", 0);
    reader_limit(g->reader, *element_count, (format.as_indices ? 3 : 1) * SCENE_MAX_VERTICES,
                 format.as_indices ? "indices in a primitive" : "vertices or keys in an accessor");
    size_t count = (size_t)*element_count, size = 4 * (size_t)format.width;
    elements source = locate(g, accessor, format, count);
    uint8_t *data = reader_alloc(g->reader, count, size);
    if (source.first && source.stride == size && component_size(format.type) == 4 &&
        (format.as_indices || format.type == FLOAT) && G_BYTE_ORDER == G_LITTLE_ENDIAN)
        memcpy(data, source.first, count * size);
    else
        for (size_t i = 0; source.first && i < count; i++)
            unpack(source.first + i * source.stride, format, data + i * size);
    const cJSON *sparse = gltf_object(g, accessor, "sparse");
    if (sparse) apply_sparse(g, sparse, format, count, data);
    return data;
}

static void check_width(gltf *g, const cJSON *reference, int found, int wanted) {
    if (wanted != 0 && found != wanted)
        gltf_fail(g, reference, "needs an accessor of %d components, not %d", wanted, found);
}

gltf_floats gltf_read_floats(gltf *g, const cJSON *reference, int width) {
    int index = gltf_index(g, reference, g->accessors.count);
    if (index == SCENE_NONE) return (gltf_floats){0};
    gltf_floats *floats = &g->accessor_floats[index];
    if (!floats->data) {
        layout format = read_layout(g, g->accessors.items[index], false);
        floats->width = format.width;
        floats->data = read_accessor(g, g->accessors.items[index], format, &floats->count);
        if (!reader_all_finite(floats->data, (size_t)floats->count * (size_t)floats->width))
            gltf_fail(g, reference, "has a number that is NaN or infinite, in accessor %d", index);
    }
    check_width(g, reference, floats->width, width);
    return *floats;
}

uint32_t *gltf_read_indices(gltf *g, const cJSON *reference, int *count) {
    const cJSON *accessor = g->accessors.items[gltf_index(g, reference, g->accessors.count)];
    layout format = read_layout(g, accessor, true);
    check_width(g, reference, format.width, 1);
    return read_accessor(g, accessor, format, count);
}
