/* New arrays go at the start of their object, and an old one is removed by spoiling its name. */
#include "fbx_edit.h"

typedef struct fbx_editor {
    reader_bytes file;  /* a copy, to spoil names in */
    size_t field;       /* bytes in each of a binary record's first three numbers; 0: text */
    GHashTable *owners; /* an owner by the body of each object that is linked to it */
    GHashTable *models; /* by each model's id, that of the model above it, or NULL */
    GString *out;
    fbx_visitor *visit;
    void *user;
} fbx_editor;

typedef struct owner {
    fbx_object object;
    int link_count;
} owner;

/* A binary record is its end's offset in the file, its properties' count and length, its name's
 * length and its name, then the properties, then its children and an empty record. */
typedef struct record {
    const uint8_t *start, *name, *properties, *children, *end;
} record;

/* Moves on to the record that starts where r ends, if there is one before limit. */
static bool next_record(const fbx_editor *e, record *r, const uint8_t *limit) {
    const uint8_t *at = r->end;
    size_t header = 3 * e->field + 1;
    if (!at || (size_t)(limit - at) < header) return false;
    size_t end = reader_u32(at), name = at[header - 1], length = reader_u32(at + 2 * e->field);
    size_t children = (size_t)(at - e->file.data) + header + name + length;
    if (end < children || end > (size_t)(limit - e->file.data)) return false;
    *r = (record){at, at + header, at + header + name, e->file.data + children, e->file.data + end};
    return true;
}

static bool is_named(const record *r, const char *name) {
    size_t length = strlen(name);
    return (size_t)(r->properties - r->name) == length && memcmp(r->name, name, length) == 0;
}

/* All NULL if there is none. Of a text file, only name and end are set. */
static record find_child(const fbx_object *object, const char *name) {
    if (object->editor->field == 0) {
        g_autofree char *opening = g_strconcat(name, ": *", NULL);
        const uint8_t *at =
            object->body ? fbx_find_after(object->body, object->end, opening) : NULL;
        return at ? (record){.name = at - strlen(opening), .end = object->end} : (record){0};
    }
    for (record r = {.end = object->body}; next_record(object->editor, &r, object->end);)
        if (is_named(&r, name)) return r;
    return (record){0};
}

GArray *fbx_get(const fbx_object *object, const char *name) {
    GArray *numbers = g_array_new(FALSE, FALSE, sizeof(double));
    record r = find_child(object, name);
    if (r.name)
        (object->editor->field ? fbx_read_binary_array : fbx_read_text_array)(r.name + strlen(name),
                                                                              r.end, numbers);
    return numbers;
}

void fbx_remove(const fbx_object *object, const char *name) {
    uint8_t *letter = (uint8_t *)find_child(object, name).name;
    if (letter) *letter = '_';
}

static void set_number(GString *out, size_t at, size_t number) {
    memcpy(out->str + at, &(uint32_t){GUINT32_TO_LE((uint32_t)number)}, sizeof(uint32_t));
}

void fbx_put(const fbx_object *object, const char *name, char type, const GArray *numbers) {
    GString *out = object->editor->out;
    size_t field = object->editor->field, start = out->len;
    fbx_remove(object, name);
    if (field == 0) {
        g_string_append_printf(out, " %s", name);
        fbx_write_text_array(out, type, numbers);
        return;
    }
    g_string_append_len(out, (const char[3 * 8]){0}, (gssize)(3 * field));
    g_string_append_printf(out, "%c%s", (int)strlen(name), name);
    size_t properties = out->len;
    fbx_write_binary_array(out, type, numbers);
    set_number(out, start, out->len);
    set_number(out, start + field, 1);
    set_number(out, start + 2 * field, out->len - properties);
}

fbx_object fbx_sole_owner(const fbx_object *object) {
    const owner *found = g_hash_table_lookup(object->editor->owners, object->body);
    return found && found->link_count == 1 ? found->object : (fbx_object){.editor = object->editor};
}

/* The 64-bit property at that offset among a record's, as a key; NULL if it is something else. */
static void *read_id(const record *r, ptrdiff_t offset) {
    uint64_t id = 0;
    if (r->children - r->properties > offset + 8 && r->properties[offset] == 'L')
        memcpy(&id, r->properties + offset + 1, sizeof id);
    return GSIZE_TO_POINTER(id);
}

static void link_models(const fbx_editor *e, void *child, void *parent) {
    if (g_hash_table_contains(e->models, child) && g_hash_table_contains(e->models, parent))
        g_hash_table_insert(e->models, child, parent);
}

static void read_links(scene_reader *reader, const fbx_object *root) {
    enum { SOURCE_AT = 7, TARGET_AT = 16, LENGTH = 25 }; /* of "OO" and two ids */
    const fbx_editor *e = root->editor;
    g_autoptr(GHashTable) by_id = g_hash_table_new(NULL, NULL);
    record objects = find_child(root, "Objects"), links = find_child(root, "Connections");
    for (record r = {.end = objects.children}; next_record(e, &r, objects.end);) {
        if (is_named(&r, "Model")) g_hash_table_insert(e->models, read_id(&r, 0), NULL);
        owner entry = {.object = {e, r.children, r.end}};
        g_hash_table_insert(by_id, read_id(&r, 0),
                            reader_defer(reader, g_memdup2(&entry, sizeof entry), g_free));
    }
    for (record r = {.end = links.children}; next_record(e, &r, links.end);) {
        const owner *source = g_hash_table_lookup(by_id, read_id(&r, SOURCE_AT));
        owner *target = g_hash_table_lookup(by_id, read_id(&r, TARGET_AT));
        if (!source || !target || r.children - r.properties != LENGTH) continue;
        link_models(e, read_id(&r, SOURCE_AT), read_id(&r, TARGET_AT));
        target->link_count++;
        g_hash_table_insert(e->owners, (void *)source->object.body, target);
    }
}

static void *read_text_id(char **at) {
    return GSIZE_TO_POINTER((gsize)g_ascii_strtoll(*at + strspn(*at, " ,"), at, 10));
}

static void read_text_links(const fbx_editor *e) {
    static const char MODEL[] = "Model: ", LINK[] = "C: \"OO\"";
    for (char *at = e->out->str; (at = strstr(at, MODEL));) {
        at += strlen(MODEL);
        g_hash_table_insert(e->models, read_text_id(&at), NULL);
    }
    for (char *at = e->out->str; (at = strstr(at, LINK));) {
        at += strlen(LINK);
        void *child = read_text_id(&at);
        link_models(e, child, read_text_id(&at));
    }
}

/* Assimp would overflow its stack on either fault. This finds cycles by Brent's method. */
static void check_nesting(scene_reader *reader, GHashTable *models) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, models);
    for (void *model; g_hash_table_iter_next(&each, &model, NULL);) {
        const void *mark = model;
        for (int depth = 2; (model = g_hash_table_lookup(models, model)); depth++) {
            if (model == mark) reader_fail(reader, "the nodes form a cycle");
            reader_limit(reader, depth, SCENE_MAX_NESTING, "levels of nodes or more");
            if ((depth & (depth - 1)) == 0) mark = model;
        }
    }
}

static void copy_bytes(const fbx_editor *e, const uint8_t *from, const uint8_t *to) {
    g_string_append_len(e->out, (const char *)from, to - from);
}

/* Objects are the records of depth 1, within the file's sections. */
static void copy_records(const fbx_editor *e, const uint8_t *first, const uint8_t *end, int depth) {
    enum { MAX_DEPTH = 64 };
    record r = {.end = first};
    while (depth < MAX_DEPTH && next_record(e, &r, end)) {
        size_t start = e->out->len;
        copy_bytes(e, r.start, r.children);
        if (depth == 1 && r.children < r.end)
            e->visit(&(fbx_object){e, r.children, r.end}, e->user);
        copy_records(e, r.children, r.end, depth + 1);
        set_number(e->out, start, e->out->len);
    }
    copy_bytes(e, r.end, end);
}

static void copy_text(const fbx_editor *e) {
    const uint8_t *copied = e->file.data, *body = copied, *end = copied + e->file.size;
    int depth = 0;
    for (const uint8_t *at = copied; at && at < end;) {
        uint8_t c = *at++;
        if (c == '"' || c == ';') at = fbx_find_after(at, end, c == ';' ? "\n" : "\"");
        if (c == '{' && ++depth == 2) body = at;
        if (c != '}' || depth-- != 2) continue;
        copy_bytes(e, copied, body);
        copied = body;
        e->visit(&(fbx_object){e, body, at}, e->user);
    }
    copy_bytes(e, copied, end);
}

static reader_bytes copy_file(scene_reader *reader, fbx_editor e) {
    enum { WIDE_SINCE = 7500 };
    g_autofree uint8_t *copy = g_memdup2(e.file.data, e.file.size);
    g_autoptr(GHashTable) owners = g_hash_table_new(NULL, NULL);
    e.file.data = copy;
    e.owners = owners;
    e.out = g_string_sized_new(e.file.size);
    if (fbx_is_binary(e.file)) {
        e.field = reader_u32(copy + FBX_VERSION_AT) >= WIDE_SINCE ? 8 : 4;
        fbx_object root = {&e, copy + FBX_FIRST_RECORD_AT, copy + e.file.size};
        read_links(reader, &root);
        copy_bytes(&e, copy, root.body);
        copy_records(&e, root.body, root.end, 0);
    } else if (copy) {
        copy_text(&e);
        read_text_links(&e);
    }
    return reader_keep_text(reader, e.out);
}

reader_bytes fbx_edit(scene_reader *reader, reader_bytes file, fbx_visitor *visit, void *user) {
    GHashTable *models =
        reader_defer(reader, g_hash_table_new(NULL, NULL), (GDestroyNotify)g_hash_table_unref);
    file = copy_file(reader,
                     (fbx_editor){.file = file, .models = models, .visit = visit, .user = user});
    check_nesting(reader, models);
    return file;
}
