#include "geometry/weld.h"

#include "base/keys.h"
#include <string.h>

// A stream with its defaults filled in.
typedef struct stream_reader {
    const char *name;
    const unsigned char *data;
    gn_type type;
    size_t size, stride; // bytes of one component and of one element
    int components;
} stream_reader;

enum { FLOATS = 1 << GN_F32, SMALL_INTEGERS = 1 << GN_U8 | 1 << GN_U16 };
enum { INTEGERS = SMALL_INTEGERS | 1 << GN_U32 };

static bool open_stream(gn_host *host, const char *name, gn_stream stream, int components,
                        gn_type usual, int allowed, stream_reader *reader) {
    gn_type type = stream.type == GN_AUTO ? usual : stream.type;
    if ((unsigned)type > GN_U32 || !(allowed >> type & 1))
        return FAIL(host, GN_BAD_ARGUMENT, "gn_mesh_desc.%s.type cannot be %d", name, (int)type);
    size_t size = type == GN_U8 ? 1 : type == GN_U16 ? 2 : 4, packed = size * (size_t)components;
    if (stream.stride < 0 || (stream.stride > 0 && (size_t)stream.stride < packed))
        return FAIL(host, GN_BAD_ARGUMENT, "gn_mesh_desc.%s.stride is %d, under one element's %d",
                    name, stream.stride, (int)packed);
    size_t stride = stream.stride ? (size_t)stream.stride : packed;
    *reader = (stream_reader){name, stream.data, type, size, stride, components};
    return true;
}

static double read_component(const stream_reader *reader, int element, int component) {
    const unsigned char *at =
        reader->data + (size_t)element * reader->stride + (size_t)component * reader->size;
    float real;
    uint16_t half_word;
    uint32_t word;
    switch (reader->type) {
    case GN_U8:
        return *at;
    case GN_U16:
        memcpy(&half_word, at, sizeof half_word);
        return half_word;
    case GN_U32:
        memcpy(&word, at, sizeof word);
        return word;
    default:
        memcpy(&real, at, sizeof real);
        return real;
    }
}

// Fills columns of every row. An absent stream gives `fallback`.
static bool read_columns(gn_host *host, const stream_reader *reader, bool normalised,
                         float fallback, int offset, welded_mesh *mesh) {
    double scale = !normalised || reader->type == GN_F32 ? 1
                   : reader->type == GN_U8               ? 1 / 255.0
                                                         : 1 / 65535.0;
    float *row = mesh->vertices + offset;
    for (int i = 0; i < mesh->vertex_count; i++, row += mesh->row_size) {
        for (int k = 0; k < reader->components; k++) // adding 0 turns -0 into 0
            row[k] = reader->data ? (float)(read_component(reader, i, k) * scale) + 0.0f : fallback;
        if (!all_finite(row, reader->components))
            return FAIL(host, GN_BAD_ARGUMENT, "gn_mesh_desc.%s: vertex %d is NaN or infinite",
                        reader->name, i);
    }
    return true;
}

static bool read_offsets(gn_host *host, const char *name, gn_stream stream, int offset,
                         welded_mesh *mesh) {
    stream_reader reader;
    return open_stream(host, name, stream, 3, GN_F32, FLOATS, &reader) &&
           read_columns(host, &reader, false, 0, offset, mesh);
}

static bool read_fractions(gn_host *host, const char *name, gn_stream stream, int components,
                           float fallback, int offset, welded_mesh *mesh) {
    stream_reader reader;
    return open_stream(host, name, stream, components, GN_F32, FLOATS | SMALL_INTEGERS, &reader) &&
           read_columns(host, &reader, true, fallback, offset, mesh);
}

static bool read_skin(gn_host *host, const gn_mesh_desc *desc, welded_mesh *mesh) {
    stream_reader reader;
    if (!open_stream(host, "joints", desc->joints, 4, GN_U8, FLOATS | INTEGERS, &reader) ||
        !read_columns(host, &reader, false, 0, mesh->skin_offset, mesh) ||
        !read_fractions(host, "weights", desc->weights, 4, 0, mesh->skin_offset + 4, mesh))
        return false;
    float *joints = mesh->vertices + mesh->skin_offset;
    for (int i = 0; i < mesh->vertex_count; i++, joints += mesh->row_size) {
        float *weights = joints + 4;
        double sum = 0;
        for (int k = 0; k < 4; k++) sum += weights[k] = weights[k] > 0 ? weights[k] : 0;
        if (sum == 0) sum = weights[0] = 1;
        for (int k = 0; k < 4; k++) {
            weights[k] = (float)(weights[k] / sum);
            joints[k] = weights[k] > 0 ? floorf(joints[k]) : 0; // exporters leave anything there
            if (joints[k] < 0 || joints[k] >= GN_MAX_BONES)
                return FAIL(host, GN_BAD_ARGUMENT,
                            "gn_mesh_desc.joints: vertex %d has joint %.0f; the limit is %d", i,
                            joints[k], GN_MAX_BONES - 1);
            mesh->joint_count = int_max(mesh->joint_count, (int)joints[k] + 1);
        }
    }
    return true;
}

static bool check_count(gn_host *host, const char *name, int count, int least, int most) {
    return (count >= least && count <= most) ||
           FAIL(host, GN_BAD_ARGUMENT, "gn_mesh_desc.%s is %d; it must be from %d to %d", name,
                count, least, most);
}

static bool check_desc(gn_host *host, const gn_mesh_desc *desc) {
    if (!desc) return FAIL(host, GN_BAD_ARGUMENT, "gn_mesh_create: desc is NULL");
    const char *missing = !desc->positions.data                      ? "positions.data"
                          : desc->index_count && !desc->indices.data ? "indices.data"
                          : desc->weights.data && !desc->joints.data ? "joints.data"
                          : desc->joints.data && !desc->weights.data ? "weights.data"
                          : desc->morph_count && !desc->morphs       ? "morphs"
                                                                     : NULL;
    if (missing) return FAIL(host, GN_BAD_ARGUMENT, "gn_mesh_desc.%s is NULL", missing);
    bool indexed = desc->indices.data;
    if (!check_count(host, "vertex_count", desc->vertex_count, 1, GN_MAX_VERTICES) ||
        !check_count(host, "index_count", desc->index_count, indexed, GN_MAX_INDICES) ||
        !check_count(host, "morph_count", desc->morph_count, 0, GN_MAX_MORPHS))
        return false;
    int corners = indexed ? desc->index_count : desc->vertex_count;
    return corners % 3 == 0 ||
           FAIL(host, GN_BAD_ARGUMENT, "gn_mesh_desc.%s is %d, which is not three a triangle",
                indexed ? "index_count" : "vertex_count", corners);
}

// Makes room for more floats in each row, and returns their offset.
static int add_columns(welded_mesh *mesh, int count) {
    mesh->row_size += count;
    return count ? mesh->row_size - count : 0;
}

static bool read_vertices(gn_host *host, const gn_mesh_desc *desc, welded_mesh *mesh) {
    mesh->vertex_count = desc->vertex_count;
    mesh->morph_count = desc->morph_count;
    mesh->row_size = 3;
    mesh->surface_offset = add_columns(mesh, desc->uvs.data || desc->alphas.data ? 3 : 0);
    mesh->skin_offset = add_columns(mesh, desc->joints.data ? 8 : 0);
    mesh->morph_offset = add_columns(mesh, 3 * desc->morph_count);
    mesh->vertices =
        gn_allocate(host, (size_t)mesh->vertex_count, (size_t)mesh->row_size * sizeof(float));
    bool ok = mesh->vertices && read_offsets(host, "positions", desc->positions, 0, mesh);
    if (ok && mesh->surface_offset)
        ok = read_fractions(host, "uvs", desc->uvs, 2, 0, mesh->surface_offset, mesh) &&
             read_fractions(host, "alphas", desc->alphas, 1, 1, mesh->surface_offset + 2, mesh);
    if (ok && mesh->skin_offset) ok = read_skin(host, desc, mesh);
    for (int i = 0; ok && i < desc->morph_count; i++)
        ok = read_offsets(host, "morphs", desc->morphs[i], mesh->morph_offset + 3 * i, mesh);
    return ok;
}

// For each vertex, the first one with the same row. NULL: out of memory.
static uint32_t *find_twins(gn_host *host, const welded_mesh *mesh) {
    size_t size = (size_t)hash_table_size(mesh->vertex_count), floats = (size_t)mesh->row_size;
    uint32_t *table = gn_allocate(host, size, sizeof *table); // vertex + 1, or 0
    uint32_t *twins = table ? gn_allocate(host, (size_t)mesh->vertex_count, sizeof *twins) : NULL;
    for (uint32_t i = 0; twins && i < (uint32_t)mesh->vertex_count; i++) {
        const void *row = welded_row(mesh, i);
        size_t at = (size_t)gn_hash_floats(0, row, floats) & (size - 1);
        while (table[at] &&
               memcmp(welded_row(mesh, table[at] - 1), row, floats * sizeof(float)) != 0)
            at = (at + 1) & (size - 1);
        if (!table[at]) table[at] = i + 1;
        twins[i] = table[at] - 1;
    }
    gn_release(host, table);
    return twins;
}

static bool read_triangles(gn_host *host, const gn_mesh_desc *desc, const uint32_t *twins,
                           index_array *indices) {
    stream_reader reader;
    int corners = desc->indices.data ? desc->index_count : desc->vertex_count;
    if (!open_stream(host, "indices", desc->indices, 1, GN_U32, INTEGERS, &reader) ||
        !RESERVE(host, indices, corners))
        return false;
    for (int first = 0; first < corners; first += 3) {
        uint32_t *corner = indices->items + indices->count;
        for (int k = 0; k < 3; k++) {
            double index = reader.data ? read_component(&reader, first + k, 0) : first + k;
            if (index >= desc->vertex_count)
                return FAIL(host, GN_BAD_ARGUMENT,
                            "gn_mesh_desc.indices[%d] is %.0f, but vertex_count is %d", first + k,
                            index, desc->vertex_count);
            corner[k] = twins[(int)index];
        }
        if (corner[0] != corner[1] && corner[1] != corner[2] && corner[2] != corner[0])
            indices->count += 3;
    }
    return true;
}

bool gn_weld(gn_host *host, const gn_mesh_desc *desc, welded_mesh *mesh) {
    *mesh = (welded_mesh){0};
    if (!check_desc(host, desc) || !read_vertices(host, desc, mesh)) return false;
    uint32_t *twins = find_twins(host, mesh);
    bool ok = twins && read_triangles(host, desc, twins, &mesh->indices);
    gn_release(host, twins);
    return ok && gn_order_vertices(host, mesh);
}

bool gn_order_vertices(gn_host *host, welded_mesh *mesh) {
    size_t count = (size_t)mesh->vertex_count, row_bytes = (size_t)mesh->row_size * sizeof(float);
    uint32_t *number = gn_allocate(host, count, sizeof *number); // the new index + 1, or 0
    char *rows = number ? gn_allocate(host, count, row_bytes) : NULL;
    if (rows) {
        uint32_t used = 0;
        for (int i = 0; i < mesh->indices.count; i++) {
            uint32_t vertex = mesh->indices.items[i];
            if (!number[vertex]) {
                memcpy(rows + used * row_bytes, welded_row(mesh, vertex), row_bytes);
                number[vertex] = ++used;
            }
            mesh->indices.items[i] = number[vertex] - 1;
        }
        gn_release(host, mesh->vertices);
        mesh->vertices = (float *)rows;
        mesh->vertex_count = (int)used;
    }
    gn_release(host, number);
    return rows;
}

void gn_welded_free(gn_host *host, welded_mesh *mesh) {
    gn_release(host, mesh->vertices);
    gn_release(host, mesh->indices.items);
    *mesh = (welded_mesh){0};
}
