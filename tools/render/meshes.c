// A primitive's geometry, for the camera and for gnomon.
#include "internal.h"

static void upload_vertices(gpu_mesh *mesh, const scene_primitive *primitive) {
    const struct {
        const void *data;
        int components;
    } streams[] = {[ATTRIBUTE_POSITION] = {primitive->positions, 3},
                   [ATTRIBUTE_NORMAL] = {primitive->normals, 3},
                   [ATTRIBUTE_UV] = {primitive->uvs, 2},
                   [ATTRIBUTE_COLOR] = {primitive->colors, 4},
                   [ATTRIBUTE_JOINTS] = {primitive->joints, 4},
                   [ATTRIBUTE_WEIGHTS] = {primitive->weights, 4}};
    GLintptr starts[G_N_ELEMENTS(streams) + 1] = {0};
    for (GLuint i = 0; i < G_N_ELEMENTS(streams); i++) {
        const GLintptr bytes = streams[i].components * (i == ATTRIBUTE_JOINTS ? 2 : 4);
        starts[i + 1] = starts[i] + (streams[i].data ? bytes * primitive->vertex_count : 0);
    }
    glGenBuffers(1, &mesh->vertices);
    glBindBuffer(GL_ARRAY_BUFFER, mesh->vertices);
    glBufferData(GL_ARRAY_BUFFER, starts[G_N_ELEMENTS(streams)], NULL, GL_STATIC_DRAW);
    for (GLuint i = 0; i < G_N_ELEMENTS(streams); i++) {
        if (!streams[i].data) continue;
        glBufferSubData(GL_ARRAY_BUFFER, starts[i], starts[i + 1] - starts[i], streams[i].data);
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, streams[i].components,
                              i == ATTRIBUTE_JOINTS ? GL_UNSIGNED_SHORT : GL_FLOAT, GL_FALSE, 0,
                              (void *)starts[i]);
    }
}

// For each vertex and each morph, an offset for the position and one for the normal.
static void upload_morphs(gpu_mesh *mesh, const scene_primitive *primitive, int morph_count) {
    const size_t count = (size_t)primitive->vertex_count * (size_t)morph_count * 2;
    vec4 *texels = g_new0(vec4, count);
    for (int m = 0; m < morph_count; m++) {
        const scene_morph *morph = &primitive->morphs[m];
        for (size_t v = 0; v < (size_t)primitive->vertex_count; v++) {
            vec4 *pair = &texels[(v * (size_t)morph_count + (size_t)m) * 2];
            glm_vec3_copy(&morph->positions[v * 3], pair[0]);
            if (morph->normals) glm_vec3_copy(&morph->normals[v * 3], pair[1]);
        }
    }
    gl_table_upload(&mesh->morphs, UNIT_MORPHS, GL_TABLE_VEC4, texels, count);
    g_free(texels);
}

static void measure(gpu_mesh *mesh, const scene_primitive *primitive) {
    vec3 box[2];
    glm_aabb_invalidate(box);
    for (int i = 0; i < primitive->index_count; i++) {
        float *position = &primitive->positions[(size_t)primitive->indices[i] * 3];
        glm_vec3_minv(box[0], position, box[0]);
        glm_vec3_maxv(box[1], position, box[1]);
    }
    glm_aabb_center(box, mesh->center);
    glm_vec3_sub(box[1], mesh->center, mesh->extent);
}

static gn_mesh create_caster(gn_context *gn, const scene_primitive *primitive,
                             const scene_material *material, int morph_count) {
    g_autofree gn_stream *morphs = g_new0(gn_stream, (size_t)morph_count);
    for (int m = 0; m < morph_count; m++) morphs[m].data = primitive->morphs[m].positions;
    gn_mesh_desc desc = {.positions.data = primitive->positions,
                         .vertex_count = primitive->vertex_count,
                         .indices.data = primitive->indices,
                         .index_count = primitive->index_count,
                         .joints = {.data = primitive->joints, .type = GN_U16},
                         .weights.data = primitive->weights,
                         .morphs = morphs,
                         .morph_count = morph_count};
    const bool has_alpha = material->alpha_mode != SCENE_OPAQUE;
    if (has_alpha || material->transmission > 0) desc.uvs.data = primitive->uvs;
    if (has_alpha && primitive->colors)
        desc.alphas = (gn_stream){primitive->colors + 3, GN_F32, sizeof(vec4)};
    return gn_mesh_create(gn, &desc);
}

bool mesh_create(gpu_mesh *mesh, gn_context *gn, const scene_model *scene,
                 const scene_instance *instance) {
    const scene_primitive *primitive = &scene->primitives[instance->primitive];
    const int morph_count = primitive->morphs ? instance->morph_count : 0;
    glGenVertexArrays(1, &mesh->vertex_array);
    glBindVertexArray(mesh->vertex_array);
    upload_vertices(mesh, primitive);
    glGenBuffers(1, &mesh->indices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)sizeof(uint32_t) * primitive->index_count,
                 primitive->indices, GL_STATIC_DRAW);
    for (GLuint i = ATTRIBUTE_ROWS; i <= ATTRIBUTE_POSE; i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribDivisor(i, 1);
    }
    if (morph_count > 0) upload_morphs(mesh, primitive, morph_count);
    measure(mesh, primitive);
    mesh->caster =
        create_caster(gn, primitive, &scene->materials[primitive->material], morph_count);
    return mesh->caster.id != 0;
}

void mesh_free(gpu_mesh *mesh) {
    glDeleteVertexArrays(1, &mesh->vertex_array);
    glDeleteBuffers(1, &mesh->vertices);
    glDeleteBuffers(1, &mesh->indices);
    glDeleteTextures(1, &mesh->morphs);
}
