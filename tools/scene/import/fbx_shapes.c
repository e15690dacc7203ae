/* Rewrites an FBX file's blend shapes before Assimp sees them. Assimp drops a shape that has no
 * normals, as Maya writes them, and ignores the weight that Blender gives each of a shape's offsets
 * in its channel's FullWeights. What does not parse is copied as it is, for Assimp to refuse. */
#include "fbx_arrays.h"

/* A binary record is its end's offset in the file, its properties' count and length, its name's
 * length and its name, then the properties, then its children and an empty record. */
typedef struct record {
    const uint8_t *start, *name, *properties, *children, *end;
} record;

typedef struct channel {
    record full_weights;
    int shape_count;
    bool applied;
} channel;

typedef struct mending {
    scene_reader *reader;
    reader_bytes file;
    size_t field;         /* bytes in each of a record's first three numbers */
    GHashTable *channels; /* by the id of the channel and of each of its shapes */
    GString *out;
} mending;

static bool read_record(const mending *m, const uint8_t *at, const uint8_t *limit, record *r) {
    size_t header = 3 * m->field + 1;
    if ((size_t)(limit - at) < header) return false;
    size_t end = reader_u32(at), name = at[header - 1], length = reader_u32(at + 2 * m->field);
    size_t children = (size_t)(at - m->file.data) + header + name + length;
    if (end < children || end > (size_t)(limit - m->file.data)) return false;
    *r = (record){at, at + header, at + header + name, m->file.data + children, m->file.data + end};
    return true;
}

static bool is_named(const record *r, const char *name) {
    size_t length = strlen(name);
    return (size_t)(r->properties - r->name) == length && memcmp(r->name, name, length) == 0;
}

/* All NULL if there is none. */
static record find_child(const mending *m, const record *parent, const char *name) {
    record child = {.end = parent->children};
    while (child.end && read_record(m, child.end, parent->end, &child))
        if (is_named(&child, name)) return child;
    return (record){0};
}

/* The 64-bit property at that offset among a record's, as a key; NULL if it is something else. */
static void *read_id(const record *r, ptrdiff_t offset) {
    uint64_t id = 0;
    if (r->children - r->properties > offset + 8 && r->properties[offset] == 'L')
        memcpy(&id, r->properties + offset + 1, sizeof id);
    return GSIZE_TO_POINTER(id);
}

static bool is_shape(const record *r) {
    static const char CLASS[] = "S\5\0\0\0Shape"; /* the last property */
    const ptrdiff_t length = sizeof CLASS - 1;
    return is_named(r, "Geometry") && r->children - r->properties >= length &&
           memcmp(r->children - length, CLASS, (size_t)length) == 0;
}

static void find_channels(mending *m, const record *root) {
    enum { SOURCE_AT = 7, TARGET_AT = 16 }; /* after the string "OO" */
    record objects = find_child(m, root, "Objects"), links = find_child(m, root, "Connections");
    for (record r = {.end = objects.children}; r.end && read_record(m, r.end, objects.end, &r);) {
        channel found = {.full_weights = find_child(m, &r, "FullWeights")};
        if (found.full_weights.start && read_id(&r, 0))
            g_hash_table_insert(m->channels, read_id(&r, 0),
                                reader_defer(m->reader, g_memdup2(&found, sizeof found), g_free));
    }
    for (record r = {.end = links.children}; r.end && read_record(m, r.end, links.end, &r);) {
        channel *target = g_hash_table_lookup(m->channels, read_id(&r, TARGET_AT));
        /* The others that link to a channel are its curves, whose links go on to a property. */
        if (!target || r.children - r.properties != TARGET_AT + 9) continue;
        target->shape_count++;
        g_hash_table_insert(m->channels, read_id(&r, SOURCE_AT), target);
    }
}

static void append_number(GString *out, size_t number, size_t bytes) {
    uint64_t little = GUINT64_TO_LE(number);
    g_string_append_len(out, (const char *)&little, (gssize)bytes);
}

static void append_bytes(GString *out, const uint8_t *from, const uint8_t *to) {
    g_string_append_len(out, (const char *)from, to - from);
}

static void append_array(const mending *m, const char *name, const GArray *numbers) {
    enum { ARRAY_HEADER = 13 };
    size_t size = numbers->len * sizeof(double), length = ARRAY_HEADER + size;
    append_number(m->out, m->out->len + 3 * m->field + 1 + strlen(name) + length, m->field);
    append_number(m->out, 1, m->field);
    append_number(m->out, length, m->field);
    g_string_append_printf(m->out, "%c%sd", (int)strlen(name), name);
    append_number(m->out, numbers->len, 4);
    append_number(m->out, 0, 4); /* not deflated */
    append_number(m->out, size, 4);
    g_string_append_len(m->out, numbers->data, (gssize)size);
}

static void apply_weights(channel *owner, GArray *offsets) {
    record r = owner->full_weights;
    g_autoptr(GArray) weights = fbx_read_array(r.properties, r.children);
    if (owner->shape_count != 1 || weights->len < 2 || 3 * weights->len != offsets->len) return;
    for (guint i = 0; i < offsets->len; i++)
        g_array_index(offsets, double, i) *= g_array_index(weights, double, i / 3) / 100;
    owner->applied = true;
}

/* Returns false, having written nothing, if the offsets cannot be read. */
static bool append_offsets(const mending *m, const record *shape, const record *vertices) {
    g_autoptr(GArray) offsets = fbx_read_array(vertices->properties, vertices->children);
    if (offsets->len == 0) return false;
    channel *owner = g_hash_table_lookup(m->channels, read_id(shape, 0));
    if (owner) apply_weights(owner, offsets);
    append_array(m, "Vertices", offsets);
    if (find_child(m, shape, "Normals").start) return true;
    memset(offsets->data, 0, offsets->len * sizeof(double));
    append_array(m, "Normals", offsets);
    return true;
}

static void append_children(const mending *m, const record *parent, int depth) {
    enum { MAX_DEPTH = 64 };
    const channel *owner = g_hash_table_lookup(m->channels, read_id(parent, 0));
    record r = {.end = parent->children};
    while (depth < MAX_DEPTH && read_record(m, r.end, parent->end, &r)) {
        if (is_shape(parent) && is_named(&r, "Vertices") && append_offsets(m, parent, &r)) continue;
        if (owner && owner->applied && is_named(&r, "FullWeights")) continue;
        size_t start = m->out->len;
        append_bytes(m->out, r.start, r.children);
        append_children(m, &r, depth + 1);
        uint32_t end = GUINT32_TO_LE((uint32_t)m->out->len);
        memcpy(m->out->str + start, &end, sizeof end);
    }
    append_bytes(m->out, r.end, parent->end);
}

static void mend_binary(scene_reader *reader, reader_bytes file, GString *out) {
    enum { WIDE_SINCE = 7500 };
    g_autoptr(GHashTable) channels = g_hash_table_new(NULL, NULL);
    size_t field = reader_u32(file.data + FBX_VERSION_AT) >= WIDE_SINCE ? 8 : 4;
    mending m = {reader, file, field, channels, out};
    const uint8_t *first = file.data + FBX_FIRST_RECORD_AT;
    record root = {file.data, first, first, first, file.data + file.size};
    find_channels(&m, &root);
    append_bytes(out, file.data, first);
    append_children(&m, &root, 0);
}

/* Blender writes no text, so only the normals can be lacking. */
static void mend_text(reader_bytes file, GString *out) {
    const uint8_t *end = file.data + file.size, *copied = file.data;
    for (const uint8_t *body; (body = fbx_find_after(copied, end, "\"Shape\" {")); copied = body) {
        append_bytes(out, copied, body);
        const uint8_t *close = body;
        for (int depth = 1; close < end && depth > 0; close++)
            depth += (*close == '{') - (*close == '}');
        const uint8_t *vertices = fbx_find_after(body, close, "Vertices");
        if (!vertices || fbx_find_after(body, close, "Normals:")) continue;
        g_autoptr(GArray) offsets = fbx_read_array(vertices, close);
        g_string_append_printf(out, " Normals: *%u { a: 0", offsets->len);
        for (guint i = 1; i < offsets->len; i++) g_string_append(out, ",0");
        g_string_append(out, " }");
    }
    append_bytes(out, copied, end);
}

reader_bytes fbx_mend_shapes(scene_reader *reader, reader_bytes file) {
    if (!fbx_find_after(file.data, file.data + file.size, "BlendShapeChannel")) return file;
    GString *out = g_string_sized_new(file.size);
    if (fbx_is_binary(file))
        mend_binary(reader, file, out);
    else
        mend_text(file, out);
    return reader_keep_text(reader, out);
}
