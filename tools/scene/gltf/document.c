/* The GLB container, the JSON document, and the order in which its parts are read. */
#include "gltf.h"

#include <string.h>

static const char *const EXTENSIONS[] = {"EXT_mesh_gpu_instancing",
                                         "EXT_meshopt_compression",
                                         "EXT_texture_webp",
                                         "KHR_draco_mesh_compression",
                                         "KHR_lights_punctual",
                                         "KHR_materials_emissive_strength",
                                         "KHR_materials_pbrSpecularGlossiness",
                                         "KHR_materials_transmission",
                                         "KHR_mesh_quantization",
                                         "KHR_texture_transform",
                                         NULL};

/* Returns the JSON chunk, and notes the binary one. */
static reader_bytes open_glb(gltf *g, reader_bytes file) {
    enum { HEADER = 12, CHUNK_HEADER = 8 };
    if (file.size < HEADER) reader_fail(g->reader, "the GLB header is truncated");
    size_t version = reader_u32(file.data + 4), length = reader_u32(file.data + 8);
    if (version != 2) reader_fail(g->reader, "GLB version %zu is not supported, only 2", version);
    if (length > file.size)
        reader_fail(g->reader, "the file is truncated: it has %zu of %zu bytes", file.size, length);

    reader_bytes json = {0};
    for (size_t at = HEADER; at + CHUNK_HEADER <= length;) {
        reader_bytes chunk = {file.data + at + CHUNK_HEADER, reader_u32(file.data + at)};
        const uint8_t *type = file.data + at + 4;
        at += CHUNK_HEADER + chunk.size;
        if (at > length) reader_fail(g->reader, "a GLB chunk runs past the end of the file");
        if (!json.data && memcmp(type, "JSON", 4) == 0) json = chunk;
        if (!g->binary_chunk.data && memcmp(type, "BIN", 4) == 0) g->binary_chunk = chunk;
    }
    if (!json.data) reader_fail(g->reader, "the GLB has no JSON chunk");
    return json;
}

/* Parsing millions of nodes takes seconds and gigabytes, so too many are refused from the text. */
static void count_mesh_members(gltf *g, reader_bytes json) {
    static const char KEY[] = "\"mesh\"";
    if (json.size < SCENE_MAX_INSTANCES * sizeof KEY) return;
    const char *at = (const char *)json.data, *end = at + json.size;
    for (int count = 0; (at = g_strstr_len(at, end - at, KEY));) {
        for (at += strlen(KEY); at < end && g_ascii_isspace(*at);) at++;
        count += at < end && *at == ':';
        reader_limit(g->reader, count, SCENE_MAX_INSTANCES, "instances or more");
    }
}

static void parse(gltf *g, reader_bytes json) {
    reader_limit(g->reader, (double)json.size, SCENE_MAX_JSON_BYTES, "bytes of JSON");
    count_mesh_members(g, json);
    /* cJSON 1.7.15 looks one byte past the end of some truncated texts. */
    char *text = reader_scratch(g->reader, json.size + 1, 1);
    memcpy(text, json.data, json.size);
    const char *stop = text;
    cJSON *root = cJSON_ParseWithLengthOpts(text, json.size + 1, &stop, false);
    g->root = reader_defer(g->reader, root, (GDestroyNotify)cJSON_Delete);
    if (root) return;
    int line = 1;
    for (const char *at = text; at < stop; at++) line += *at == '\n';
    reader_fail(g->reader, "the JSON is truncated, corrupt or not UTF-8 at line %d, byte %td", line,
                stop - text);
}

static void check_version(gltf *g) {
    const cJSON *asset = gltf_require(g, g->root, "asset");
    gltf_require(g, asset, "version");
    const char *version = gltf_string(g, asset, "version", "");
    if (version[0] != '2' || (version[1] != '.' && version[1] != '\0'))
        reader_fail(g->reader, "glTF version %.20s is not supported, only 2", version);
}

static void check_extensions(gltf *g, const char *key, bool required) {
    const cJSON *names = gltf_array(g, g->root, key), *name;
    cJSON_ArrayForEach(name, names) {
        if (!cJSON_IsString(name)) gltf_fail(g, name, "is not a string");
        if (g_strv_contains(EXTENSIONS, name->valuestring)) continue;
        if (required)
            reader_fail(g->reader, "the required extension %.100s is not supported",
                        name->valuestring);
        reader_warn(g->reader, "the extension %.100s is ignored", name->valuestring);
    }
}

/* With one to spare, for the default material. */
static void *one_for_each(gltf *g, gltf_table table, size_t size) {
    return reader_scratch(g->reader, (size_t)table.count + 1, size);
}

static void list_tables(gltf *g) {
    g->buffers = gltf_list(g, g->root, "buffers");
    g->views = gltf_list(g, g->root, "bufferViews");
    g->accessors = gltf_list(g, g->root, "accessors");
    g->images = gltf_list(g, g->root, "images");
    g->samplers = gltf_list(g, g->root, "samplers");
    g->textures = gltf_list(g, g->root, "textures");
    g->materials = gltf_list(g, g->root, "materials");
    g->nodes = gltf_list(g, g->root, "nodes");
    g->buffer_bytes = one_for_each(g, g->buffers, sizeof *g->buffer_bytes);
    g->view_bytes = one_for_each(g, g->views, sizeof *g->view_bytes);
    g->accessor_floats = one_for_each(g, g->accessors, sizeof *g->accessor_floats);
    g->scene_images = one_for_each(g, g->images, sizeof *g->scene_images);
    g->scene_materials = one_for_each(g, g->materials, sizeof *g->scene_materials);
    g->mappings = one_for_each(g, g->materials, sizeof *g->mappings);
}

void gltf_read(scene_reader *reader, reader_bytes file) {
    gltf *g = &(gltf){.reader = reader, .scene = reader->scene};
    bool binary = reader_starts_with(file, "glTF");
    parse(g, binary ? open_glb(g, file) : file);
    check_version(g);
    check_extensions(g, "extensionsRequired", true);
    check_extensions(g, "extensionsUsed", false);
    list_tables(g);
    gltf_read_cameras(g);
    gltf_read_lights(g);
    gltf_read_skins(g);
    gltf_read_meshes(g);
    gltf_read_nodes(g);
    gltf_read_animations(g);
}
