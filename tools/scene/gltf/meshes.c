/* Meshes: each primitive becomes indexed triangles with just the vertices that they use. */
#include "draco.h"
#include "gltf.h"

#include <stdio.h>
#include <string.h>

enum { TRIANGLES = 4, TRIANGLE_STRIP, TRIANGLE_FAN };

/* A primitive that is being read. */
typedef struct source {
    const cJSON *json, *attributes;
    const cJSON *draco_ids; /* of the attributes in draco, or NULL */
    draco_mesh draco;
    int vertex_count; /* in the file */
    uint32_t *used;   /* the file's vertex for each that is kept, or NULL: all are */
    scene_primitive primitive;
} source;

static void open_draco(gltf *g, source *s, const cJSON *extension) {
    int view = gltf_index(g, gltf_require(g, extension, "bufferView"), g->views.count);
    reader_bytes bytes = gltf_view_bytes(g, view);
    s->draco_ids = gltf_require(g, extension, "attributes");
    s->draco = draco_decode(bytes.data, bytes.size);
    if (!reader_defer(g->reader, s->draco.decoded, draco_free))
        gltf_fail(g, extension, "has corrupt data");
    reader_limit(g->reader, s->draco.vertex_count, SCENE_MAX_VERTICES, "vertices in a primitive");
    reader_limit(g->reader, s->draco.triangle_count, SCENE_MAX_VERTICES,
                 "triangles in a primitive");
}

static gltf_floats read_draco_floats(gltf *g, const source *s, const cJSON *reference) {
    const cJSON *accessor = g->accessors.items[gltf_index(g, reference, g->accessors.count)];
    bool normalized = cJSON_IsTrue(gltf_member(accessor, "normalized"));
    int id = gltf_whole(g, s->draco_ids, reference->string, 0);
    gltf_floats floats = {.count = (int)s->draco.vertex_count,
                          .width = draco_attribute_width(s->draco, id)};
    size_t numbers = (size_t)floats.count * (size_t)floats.width;
    floats.data = reader_alloc(g->reader, numbers, sizeof(float));
    if (floats.width == 0 || !draco_read_attribute(s->draco, id, normalized, floats.data) ||
        !reader_all_finite(floats.data, numbers))
        gltf_fail(g, reference, "is missing or corrupt in the Draco data");
    return floats;
}

/* All of the file's vertices. owner is the primitive's attributes, or a morph target. */
static gltf_floats read_stream(gltf *g, const source *s, const cJSON *owner, const char *name) {
    const cJSON *reference = gltf_member(owner, name);
    bool compressed = reference && owner == s->attributes && gltf_member(s->draco_ids, name);
    return compressed ? read_draco_floats(g, s, reference) : gltf_read_floats(g, reference, 0);
}

/* The kept vertices, width floats each. A missing fourth component is 1, as a colour's alpha. */
static float *keep(gltf *g, const source *s, const cJSON *reference, gltf_floats all, int width) {
    if (!all.data) return NULL;
    if (all.count != s->vertex_count)
        gltf_fail(g, reference, "has %d vertices, but POSITION has %d", all.count, s->vertex_count);
    bool lacks_alpha = all.width == 3 && strcmp(reference->string, "COLOR_0") == 0;
    if (all.width != width && !lacks_alpha)
        gltf_fail(g, reference, "has %d components, not %d", all.width, width);
    if (!s->used && !lacks_alpha) return all.data;

    size_t count = (size_t)s->primitive.vertex_count;
    float *kept = reader_alloc(g->reader, count, (size_t)width * sizeof(float)), *to = kept;
    for (size_t v = 0; v < count; v++) {
        const float *from = all.data + (s->used ? s->used[v] : v) * (size_t)all.width;
        for (int i = 0; i < width; i++) *to++ = i < all.width ? from[i] : 1;
    }
    return kept;
}

static float *read_attribute(gltf *g, const source *s, const cJSON *owner, const char *name,
                             int width) {
    return keep(g, s, gltf_member(owner, name), read_stream(g, s, owner, name), width);
}

static float *read_set(gltf *g, const source *s, const char *prefix, int set, int width) {
    char name[32];
    snprintf(name, sizeof name, "%s_%d", prefix, set);
    return read_attribute(g, s, s->attributes, name, width);
}

static uint32_t *read_corners(gltf *g, const source *s, int *count) {
    const cJSON *reference = gltf_member(s->json, "indices");
    if (reference && !s->draco_ids) return gltf_read_indices(g, reference, count);
    *count = s->draco_ids ? 3 * (int)s->draco.triangle_count : s->vertex_count;
    uint32_t *corners = reader_alloc(g->reader, (size_t)*count, sizeof *corners);
    if (s->draco_ids)
        draco_read_indices(s->draco, corners);
    else
        for (int i = 0; i < *count; i++) corners[i] = (uint32_t)i;
    return corners;
}

static void read_triangles(gltf *g, source *s, int mode) {
    int count;
    uint32_t *corners = read_corners(g, s, &count);
    for (int i = 0; i < count; i++)
        if (corners[i] >= (uint32_t)s->vertex_count)
            gltf_fail(g, s->json, "uses vertex %u, but has only %d", corners[i], s->vertex_count);
    bool listed = mode == TRIANGLES || s->draco_ids;
    int triangles = listed ? count / 3 : MAX(count - 2, 0);
    reader_limit(g->reader, triangles, SCENE_MAX_VERTICES, "triangles in a primitive");
    s->primitive.index_count = 3 * triangles;
    s->primitive.indices = corners;
    if (listed) return;

    uint32_t *to = s->primitive.indices = reader_alloc(g->reader, (size_t)triangles, 3 * 4);
    for (int i = 0; i < triangles; i++) {
        int swap = mode == TRIANGLE_STRIP ? i % 2 : 0;
        *to++ = corners[mode == TRIANGLE_FAN ? 0 : i];
        *to++ = corners[i + 1 + swap];
        *to++ = corners[i + 2 - swap];
    }
}

/* Some exporters give a thousand primitives one array of vertices. This takes time in proportion to
 * the primitive's own share. */
static void drop_unused_vertices(gltf *g, source *s) {
    if (g->renumbering_size < s->vertex_count) {
        g->renumbering_size = MAX(s->vertex_count, 2 * g->renumbering_size);
        g->renumbering = reader_scratch(g->reader, (size_t)g->renumbering_size, sizeof(uint32_t));
    }
    scene_primitive *primitive = &s->primitive;
    uint32_t *used = g_new(uint32_t, (size_t)MIN(primitive->index_count, s->vertex_count) + 1);
    uint32_t count = 0;
    for (int i = 0; i < primitive->index_count; i++) {
        uint32_t vertex = primitive->indices[i];
        if (g->renumbering[vertex] != 0) continue;
        used[count++] = vertex;
        g->renumbering[vertex] = count;
    }
    primitive->vertex_count = (int)count;
    bool all_used = primitive->vertex_count == s->vertex_count;
    for (int i = 0; !all_used && i < primitive->index_count; i++)
        primitive->indices[i] = g->renumbering[primitive->indices[i]] - 1;
    for (uint32_t i = 0; i < count; i++) g->renumbering[used[i]] = 0;
    if (all_used)
        g_free(used);
    else
        s->used = reader_defer(g->reader, used, g_free);
}

static void read_uvs(gltf *g, source *s, const gltf_mapping *mapping) {
    const float *uv = read_set(g, s, "TEXCOORD", mapping->set, 2);
    if (!uv) return;
    size_t count = (size_t)s->primitive.vertex_count;
    float *to = s->primitive.uvs = reader_alloc(g->reader, count, 2 * sizeof(float));
    const float(*m)[2] = mapping->matrix;
    for (size_t v = 0; v < count; v++, uv += 2)
        for (int i = 0; i < 2; i++) *to++ = m[0][i] * uv[0] + m[1][i] * uv[1] + m[2][i];
    if (!reader_all_finite(s->primitive.uvs, 2 * count))
        gltf_fail(g, s->json,
                  "has texture coordinates that its material's transform makes infinite");
}

static void read_influences(gltf *g, source *s) {
    enum { MAX_SETS = 8 };
    scene_primitive *primitive = &s->primitive;
    size_t slots = 4 * (size_t)primitive->vertex_count;
    for (int set = 0; set < MAX_SETS; set++) {
        const float *joints = read_set(g, s, "JOINTS", set, 4);
        const float *weights = read_set(g, s, "WEIGHTS", set, 4);
        if (!joints || !weights) break;
        if (set == 0) {
            primitive->joints = reader_alloc(g->reader, slots, sizeof(uint16_t));
            primitive->weights = reader_alloc(g->reader, slots, sizeof(float));
        }
        for (size_t i = 0; i < slots; i++) {
            if (weights[i] <= 0) continue;
            if (joints[i] < 0 || joints[i] >= SCENE_MAX_BONES)
                gltf_fail(g, s->json, "uses joint %g; the limit is %d", joints[i], SCENE_MAX_BONES);
            reader_add_influence(g->reader, primitive, i / 4, (int)joints[i], weights[i]);
        }
    }
    if (primitive->joints) reader_finish_influences(primitive, 0);
}

static void read_morphs(gltf *g, source *s, int morph_count) {
    gltf_table targets = gltf_list(g, s->json, "targets");
    if (targets.count == 0) return;
    if (targets.count != morph_count)
        gltf_fail(g, s->json, "has %d morph targets, but its mesh has %d", targets.count,
                  morph_count);
    s->primitive.morphs = reader_alloc(g->reader, (size_t)morph_count, sizeof(scene_morph));
    float *unmoved = NULL;
    for (int i = 0; i < morph_count; i++) {
        float *positions = read_attribute(g, s, targets.items[i], "POSITION", 3);
        if (!positions && !unmoved)
            unmoved = reader_alloc(g->reader, (size_t)s->primitive.vertex_count, 3 * sizeof(float));
        s->primitive.morphs[i] = (scene_morph){positions ? positions : unmoved,
                                               read_attribute(g, s, targets.items[i], "NORMAL", 3)};
    }
}

static void read_primitive(gltf *g, const cJSON *json, int morph_count) {
    source s = {.json = json, .attributes = gltf_object(g, json, "attributes")};
    int mode = gltf_whole(g, json, "mode", TRIANGLES);
    if (mode > TRIANGLE_FAN) gltf_fail(g, json, "has the unknown mode %d", mode);
    const cJSON *position = gltf_member(s.attributes, "POSITION");
    if (mode < TRIANGLES || !position) {
        reader_warn(g->reader, "%s are ignored",
                    position ? "points and lines" : "primitives without positions");
        return;
    }
    const cJSON *draco = gltf_extension(g, json, "KHR_draco_mesh_compression");
    if (draco) open_draco(g, &s, draco);
    gltf_floats positions = read_stream(g, &s, s.attributes, "POSITION");
    s.vertex_count = positions.count;
    read_triangles(g, &s, mode);
    if (s.primitive.index_count == 0) return;
    drop_unused_vertices(g, &s);

    gltf_mapping mapping;
    int material = gltf_index(g, gltf_member(json, "material"), g->materials.count);
    s.primitive.material = gltf_read_material(g, material, &mapping);
    s.primitive.positions = keep(g, &s, position, positions, 3);
    s.primitive.normals = read_attribute(g, &s, s.attributes, "NORMAL", 3);
    s.primitive.colors = read_set(g, &s, "COLOR", 0, 4);
    if (mapping.textured) read_uvs(g, &s, &mapping);
    read_influences(g, &s);
    read_morphs(g, &s, morph_count);
    scene_add_primitive(g->scene, &s.primitive);
}

void gltf_read_meshes(gltf *g) {
    gltf_table meshes = gltf_list(g, g->root, "meshes");
    for (int m = 0; m < meshes.count; m++) {
        gltf_table primitives = gltf_list(g, meshes.items[m], "primitives");
        scene_mesh mesh = {.first_primitive = g->scene->primitive_count};
        for (int i = 0; i < primitives.count && mesh.morph_count == 0; i++)
            mesh.morph_count = cJSON_GetArraySize(gltf_array(g, primitives.items[i], "targets"));
        reader_limit(g->reader, mesh.morph_count, SCENE_MAX_MORPHS, "morph targets in a mesh");
        for (int i = 0; i < primitives.count; i++)
            read_primitive(g, primitives.items[i], mesh.morph_count);
        mesh.primitive_count = g->scene->primitive_count - mesh.first_primitive;
        mesh.morph_weights = gltf_read_weights(g, meshes.items[m], mesh.morph_count);
        scene_add_mesh(g->scene, &mesh);
    }
}

float *gltf_read_weights(gltf *g, const cJSON *object, int morph_count) {
    if (morph_count == 0 || !gltf_member(object, "weights")) return NULL;
    float *weights = reader_alloc(g->reader, (size_t)morph_count, sizeof(float));
    gltf_vector(g, object, "weights", weights, morph_count);
    return weights;
}
