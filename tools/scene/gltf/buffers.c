/* Where the bytes are: URIs, buffers and views, with EXT_meshopt_compression. */
#include "gltf.h"

#include <meshoptimizer.h>
#include <string.h>

static reader_bytes data_uri_bytes(gltf *g, const cJSON *object, const char *uri) {
    const char *encoded = strstr(uri, ";base64,");
    if (!encoded) gltf_fail(g, object, "has a data URI that is not base64");
    gsize size;
    uint8_t *data = g_base64_decode(encoded + strlen(";base64,"), &size);
    return (reader_bytes){reader_defer(g->reader, data, g_free), size};
}

reader_bytes gltf_uri_bytes(gltf *g, const cJSON *object, const char **cause) {
    gltf_require(g, object, "uri");
    const char *uri = gltf_string(g, object, "uri", "");
    *cause = "it is not a local file, and nothing is downloaded";
    if (g_str_has_prefix(uri, "data:")) return data_uri_bytes(g, object, uri);
    if (g_str_has_prefix(uri, "file://")) uri += strlen("file://");
    if (strstr(uri, "://")) return (reader_bytes){0};
    /* Many exporters do not escape a name, so a '%' may be meant as it stands. */
    const char *unescaped = reader_defer(g->reader, g_uri_unescape_string(uri, NULL), g_free);
    reader_bytes bytes = reader_open(g->reader, unescaped ? unescaped : uri, cause);
    return bytes.data || !strchr(uri, '%') ? bytes : reader_open(g->reader, uri, cause);
}

static reader_bytes buffer_bytes(gltf *g, int index) {
    if (g->buffer_bytes[index].data) return g->buffer_bytes[index];
    const cJSON *buffer = g->buffers.items[index];
    const char *uri = gltf_string(g, buffer, "uri", NULL), *cause = "";
    reader_bytes bytes = g->binary_chunk;
    if (uri || index > 0 || !bytes.data) bytes = gltf_uri_bytes(g, buffer, &cause);
    if (!bytes.data) gltf_fail(g, buffer, "needs %.300s: %s", uri, cause);
    gltf_require(g, buffer, "byteLength");
    size_t length = (size_t)gltf_whole(g, buffer, "byteLength", 0);
    if (bytes.size < length)
        gltf_fail(g, buffer, "is truncated: it has %zu of %zu bytes", bytes.size, length);
    return g->buffer_bytes[index] = (reader_bytes){bytes.data, length};
}

/* range is a view, or its meshopt extension. */
static reader_bytes range_bytes(gltf *g, const cJSON *range) {
    int buffer = gltf_index(g, gltf_require(g, range, "buffer"), g->buffers.count);
    reader_bytes whole = buffer_bytes(g, buffer);
    gltf_require(g, range, "byteLength");
    size_t offset = (size_t)gltf_whole(g, range, "byteOffset", 0);
    size_t length = (size_t)gltf_whole(g, range, "byteLength", 0);
    if (offset + length > whole.size) gltf_fail(g, range, "runs past the end of its buffer");
    return (reader_bytes){whole.data + offset, length};
}

enum { ATTRIBUTES, TRIANGLES, INDICES };
enum { NO_FILTER, OCTAHEDRAL, QUATERNION, EXPONENTIAL };

/* meshoptimizer asserts these. */
static bool is_meshopt_layout(int mode, int filter, size_t count, size_t stride) {
    if (mode == TRIANGLES && count % 3 != 0) return false;
    if (mode != ATTRIBUTES) return filter == NO_FILTER && (stride == 2 || stride == 4);
    if (filter == OCTAHEDRAL) return stride == 4 || stride == 8;
    if (filter == QUATERNION) return stride == 8;
    return stride > 0 && stride <= 256 && stride % 4 == 0;
}

static reader_bytes meshopt_bytes(gltf *g, const cJSON *meshopt) {
    static const char *const MODES[] = {"ATTRIBUTES", "TRIANGLES", "INDICES", NULL};
    static const char *const FILTERS[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", NULL};
    static int (*const DECODE[])(void *, size_t, size_t, const unsigned char *, size_t) = {
        meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer, meshopt_decodeIndexSequence};
    static void (*const UNFILTER[])(void *, size_t, size_t) = {
        NULL, meshopt_decodeFilterOct, meshopt_decodeFilterQuat, meshopt_decodeFilterExp};

    int mode = gltf_choice(g, meshopt, "mode", MODES);
    int filter = gltf_choice(g, meshopt, "filter", FILTERS);
    size_t count = (size_t)gltf_whole(g, meshopt, "count", 0);
    size_t stride = (size_t)gltf_whole(g, meshopt, "byteStride", 0);
    if (!is_meshopt_layout(mode, filter, count, stride))
        gltf_fail(g, meshopt, "has a count or byteStride that its mode and filter do not allow");
    reader_bytes packed = range_bytes(g, meshopt);
    uint8_t *data = reader_scratch(g->reader, count, stride);
    if (DECODE[mode](data, count, stride, packed.data, packed.size) != 0)
        gltf_fail(g, meshopt, "has corrupt data");
    if (filter != NO_FILTER) UNFILTER[filter](data, count, stride);
    return (reader_bytes){data, count * stride};
}

reader_bytes gltf_view_bytes(gltf *g, int index) {
    if (g->view_bytes[index].data) return g->view_bytes[index];
    const cJSON *view = g->views.items[index];
    const cJSON *meshopt = gltf_extension(g, view, "EXT_meshopt_compression");
    return g->view_bytes[index] = meshopt ? meshopt_bytes(g, meshopt) : range_bytes(g, view);
}
