/* Each of Assimp's meshes becomes a mesh of one primitive, or of none if it has no triangles. */
#include "import.h"

#include <cglm/cglm.h>
#include <meshoptimizer.h>

static void read_triangles(importer *in, const struct aiMesh *source, scene_primitive *primitive) {
    reader_limit(in->reader, source->mNumVertices, SCENE_MAX_VERTICES, "vertices in a mesh");
    reader_limit(in->reader, source->mNumFaces, SCENE_MAX_VERTICES, "triangles in a mesh");
    primitive->vertex_count = (int)source->mNumVertices;
    primitive->indices = reader_alloc(in->reader, source->mNumFaces, 3 * sizeof(uint32_t));
    for (unsigned f = 0; f < source->mNumFaces; f++) {
        const struct aiFace *face = &source->mFaces[f];
        if (face->mNumIndices != 3) reader_warn(in->reader, "points and lines are ignored");
        for (int i = 0; face->mNumIndices == 3 && i < 3; i++) {
            if (face->mIndices[i] >= source->mNumVertices)
                reader_fail(in->reader, "a face uses a vertex that its mesh lacks");
            primitive->indices[primitive->index_count++] = face->mIndices[i];
        }
    }
}

static float *read_uvs(const importer *in, const struct aiMesh *source) {
    const import_mapping *mapping = &in->mappings[source->mMaterialIndex];
    if (mapping->set >= AI_MAX_NUMBER_OF_TEXTURECOORDS) return NULL;
    const struct aiVector3D *from = source->mTextureCoords[mapping->set];
    if (!from) return NULL;
    struct aiUVTransform t = mapping->transform;
    float *uvs = reader_scratch(in->reader, source->mNumVertices, 2 * sizeof(float));
    for (size_t v = 0; v < source->mNumVertices; v++) {
        uvs[2 * v] = from[v].x * t.mScaling.x + t.mTranslation.x;
        uvs[2 * v + 1] = 1 - (from[v].y * t.mScaling.y + t.mTranslation.y);
    }
    return uvs;
}

/* Both formats' vertex colours are sRGB, and some scanners write them from 0 to 255. */
static void decode_colors(float *rgba, size_t count) {
    float highest = 0;
    for (size_t i = 0; i < 4 * count; i++) highest = MAX(highest, rgba[i]);
    for (size_t i = 0; i < 4 * count; i++) {
        bool alpha = i % 4 == 3;
        float share = glm_clamp_zo(highest > 16 && !alpha ? rgba[i] / 255 : rgba[i]);
        if (!alpha) share = scene_from_srgb(share);
        rgba[i] = share;
    }
}

/* Where only some faces have normals, Assimp gives the rest zeros. */
static void mend_normals(const scene_primitive *primitive) {
    for (int i = 0; i < primitive->index_count; i++) {
        float *normal = primitive->normals + 3 * (size_t)primitive->indices[i];
        if (isnormal(glm_vec3_norm2(normal))) continue;
        const uint32_t *face = primitive->indices + i / 3 * 3;
        vec3 edges[2];
        for (int e = 0; e < 2; e++)
            glm_vec3_sub(primitive->positions + 3 * (size_t)face[e + 1],
                         primitive->positions + 3 * (size_t)face[0], edges[e]);
        glm_vec3_crossn(edges[0], edges[1], normal);
    }
}

/* A vertex that no bone holds follows one joint more, which is the mesh's own node. */
static void read_influences(importer *in, const struct aiMesh *source, scene_primitive *primitive) {
    reader_limit(in->reader, source->mNumBones, SCENE_MAX_BONES - 1, "bones in a skin");
    primitive->joints = reader_scratch(in->reader, source->mNumVertices, 4 * sizeof(uint16_t));
    primitive->weights = reader_scratch(in->reader, source->mNumVertices, 4 * sizeof(float));
    for (unsigned b = 0; b < source->mNumBones; b++) {
        const struct aiBone *bone = source->mBones[b];
        for (unsigned i = 0; i < bone->mNumWeights; i++) {
            struct aiVertexWeight weight = bone->mWeights[i];
            if (weight.mVertexId >= source->mNumVertices || !isfinite(weight.mWeight))
                reader_fail(in->reader, "bone %.100s has corrupt weights", bone->mName.data);
            reader_add_influence(in->reader, primitive, weight.mVertexId, (int)b, weight.mWeight);
        }
    }
    reader_finish_influences(primitive, (int)source->mNumBones);
}

static void check_finite(importer *in, const struct aiMesh *source, const float *numbers,
                         int width) {
    if (numbers && !reader_all_finite(numbers, (size_t)source->mNumVertices * (size_t)width))
        reader_fail(in->reader, "mesh \"%.100s\" has a number that is NaN or infinite",
                    source->mName.data);
}

static float *read_offsets(importer *in, const struct aiMesh *source,
                           const struct aiVector3D *shape, const float *base) {
    if (!shape || !base) return NULL;
    float *offsets = reader_alloc(in->reader, source->mNumVertices, 3 * sizeof(float));
    for (size_t i = 0; i < 3 * (size_t)source->mNumVertices; i++)
        offsets[i] = ((const float *)shape)[i] - base[i];
    check_finite(in, source, offsets, 3);
    return offsets;
}

static void read_morphs(importer *in, const struct aiMesh *source, scene_primitive *primitive) {
    primitive->morphs = reader_alloc(in->reader, source->mNumAnimMeshes, sizeof(scene_morph));
    for (unsigned m = 0; m < source->mNumAnimMeshes; m++) {
        const struct aiAnimMesh *shape = source->mAnimMeshes[m];
        if (!shape->mVertices || shape->mNumVertices != source->mNumVertices)
            reader_fail(in->reader, "blend shape \"%.100s\" is corrupt", shape->mName.data);
        primitive->morphs[m] =
            (scene_morph){read_offsets(in, source, shape->mVertices, primitive->positions),
                          read_offsets(in, source, shape->mNormals, primitive->normals)};
    }
}

/* Copies the vertices into the scene. Assimp gives each corner its own, and its step that joins
 * them overlooks their weights, so they are joined here, unless morphs may pull them apart. */
static void keep_vertices(importer *in, scene_primitive *p) {
    struct meshopt_Stream streams[6];
    void *arrays[] = {p->positions, p->normals, p->uvs, p->colors, p->joints, p->weights};
    const size_t sizes[] = {12, 12, 8, 16, 8, 16};
    size_t stream_count = 0, count = (size_t)p->vertex_count, kept = count;
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        if (arrays[i])
            streams[stream_count++] = (struct meshopt_Stream){arrays[i], sizes[i], sizes[i]};

    unsigned *remap = reader_scratch(in->reader, count, sizeof *remap);
    if (p->morphs)
        for (unsigned v = 0; v < count; v++) remap[v] = v;
    else
        kept = meshopt_generateVertexRemapMulti(remap, p->indices, (size_t)p->index_count, count,
                                                streams, stream_count);
    meshopt_remapIndexBuffer(p->indices, p->indices, (size_t)p->index_count, remap);
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++) {
        if (!arrays[i]) continue;
        void *copy = reader_alloc(in->reader, kept, sizes[i]);
        meshopt_remapVertexBuffer(copy, arrays[i], count, sizes[i], remap);
        arrays[i] = copy;
    }
    p->vertex_count = (int)kept;
    p->positions = arrays[0];
    p->normals = arrays[1];
    p->uvs = arrays[2];
    p->colors = arrays[3];
    p->joints = arrays[4];
    p->weights = arrays[5];
}

static void read_primitive(importer *in, const struct aiMesh *source) {
    if (source->mMaterialIndex >= in->source->mNumMaterials)
        reader_fail(in->reader, "a mesh uses a material that the file lacks");
    scene_primitive primitive = {.positions = (float *)source->mVertices,
                                 .normals = (float *)source->mNormals,
                                 .uvs = read_uvs(in, source),
                                 .colors = (float *)source->mColors[0],
                                 .material = (int)source->mMaterialIndex};
    read_triangles(in, source, &primitive);
    if (primitive.index_count == 0) return;
    check_finite(in, source, primitive.positions, 3);
    check_finite(in, source, primitive.uvs, 2);
    check_finite(in, source, primitive.colors, 4);
    if (primitive.colors) decode_colors(primitive.colors, source->mNumVertices);
    if (primitive.normals) mend_normals(&primitive);
    if (source->mNumBones > 0) read_influences(in, source, &primitive);
    if (source->mNumAnimMeshes > 0) read_morphs(in, source, &primitive);
    keep_vertices(in, &primitive);
    scene_add_primitive(in->scene, &primitive);
}

void import_meshes(importer *in) {
    for (unsigned i = 0; i < in->source->mNumMeshes; i++) {
        const struct aiMesh *source = in->source->mMeshes[i];
        reader_limit(in->reader, source->mNumAnimMeshes, SCENE_MAX_MORPHS,
                     "blend shapes in a mesh");
        scene_mesh mesh = {.first_primitive = in->scene->primitive_count,
                           .morph_count = (int)source->mNumAnimMeshes};
        read_primitive(in, source);
        mesh.primitive_count = in->scene->primitive_count - mesh.first_primitive;
        scene_add_mesh(in->scene, &mesh);
    }
}
