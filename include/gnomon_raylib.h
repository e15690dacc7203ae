/* gnomon for raylib 5.5 and later: models, cameras and animations as they are. MIT licence.
 *
 *     gn_raylib shadows = gn_raylib_create(NULL);       // after InitWindow
 *
 *     BeginMode3D(camera);
 *     DrawModel(model, position, 1, WHITE);
 *     gn_raylib_cast(&shadows, model, position, 1);     // beside each model that casts
 *     EndMode3D();
 *     gn_raylib_render(&shadows, camera, &sun, 1);
 *     gn_darken(shadows.gn, NULL);
 *
 * All that raylib draws receives shadows. Models cast with their meshes as they were when first
 * seen, their latest UpdateModelAnimation and the alpha of their diffuse maps.
 */
#ifndef GNOMON_RAYLIB_H
#define GNOMON_RAYLIB_H

#include "gnomon.h"
#include <raylib.h>
#include <raymath.h>
#include <rlgl.h>
#include <stdlib.h>
#include <string.h>

typedef struct gn_raylib_mesh {
    const float *vertices; /* tells a new mesh from an unloaded one that had its vaoId */
    bool cut_out;
    gn_mesh copy;
} gn_raylib_mesh;

typedef struct gn_raylib {
    gn_context *gn;         /* NULL if creation failed; every call then does nothing */
    gn_raylib_mesh *meshes; /* by Mesh.vaoId */
    gn_caster *casters;
    Matrix *matrices; /* each caster's transform, then its bones */
    int caster_count, matrix_count;
    int mesh_room, caster_room, matrix_room;
} gn_raylib;

/* desc may be NULL. */
static inline gn_raylib gn_raylib_create(const gn_desc *desc) {
    gn_raylib shadows;
    gn_desc own;
    memset(&shadows, 0, sizeof shadows);
    memset(&own, 0, sizeof own);
    if (desc) own = *desc;
    own.row_major = true;
    shadows.gn = gn_create(&own);
    return shadows;
}

/* Before CloseWindow. */
static inline void gn_raylib_destroy(gn_raylib *shadows) {
    gn_destroy(shadows->gn);
    free(shadows->meshes);
    free(shadows->casters);
    free(shadows->matrices);
    memset(shadows, 0, sizeof *shadows);
}

/* Drops gnomon's copy of a model. Call it before UnloadModel, or after changing the vertices. */
static inline void gn_raylib_forget(gn_raylib *shadows, Model model) {
    for (int i = 0; i < model.meshCount; i++) {
        if (model.meshes[i].vaoId >= (unsigned)shadows->mesh_room) continue;
        gn_raylib_mesh *known = &shadows->meshes[model.meshes[i].vaoId];
        gn_mesh_destroy(shadows->gn, known->copy);
        memset(known, 0, sizeof *known);
    }
}

/* `array` is the address of a pointer. New items are zero. */
static inline bool gn_raylib_reserve(void *array, int *room, int wanted, size_t size) {
    if (wanted <= *room) return true;
    char *items;
    memcpy(&items, array, sizeof items);
    items = (char *)realloc(items, 2 * (size_t)wanted * size);
    if (!items) {
        TraceLog(LOG_WARNING, "gnomon: out of memory; a model casts no shadow");
        return false;
    }
    memset(items + (size_t)*room * size, 0, (2 * (size_t)wanted - (size_t)*room) * size);
    memcpy(array, &items, sizeof items);
    *room = 2 * wanted;
    return true;
}

/* raylib 6 moved the bones from the mesh to the model, and renamed the joints. */
#if RAYLIB_VERSION_MAJOR >= 6
#define GN_RAYLIB_JOINTS(mesh) ((mesh).boneIndices)
#define GN_RAYLIB_BONES(model, mesh) ((model).boneMatrices)
#define GN_RAYLIB_BONE_COUNT(model, mesh) ((int)(model).skeleton.boneCount)
#else
#define GN_RAYLIB_JOINTS(mesh) ((mesh).boneIds)
#define GN_RAYLIB_BONES(model, mesh) ((mesh).boneMatrices)
#define GN_RAYLIB_BONE_COUNT(model, mesh) ((mesh).boneCount)
#endif

static inline gn_mesh gn_raylib_find_mesh(gn_raylib *shadows, Mesh mesh, bool cut_out) {
    gn_raylib_mesh *known = &shadows->meshes[mesh.vaoId];
    if (known->vertices == mesh.vertices && (known->cut_out || !cut_out)) return known->copy;
    gn_mesh_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.positions.data = mesh.vertices;
    desc.vertex_count = mesh.vertexCount;
    desc.indices.data = mesh.indices;
    desc.indices.type = GN_U16;
    desc.index_count = mesh.indices ? 3 * mesh.triangleCount : 0;
    desc.uvs.data = cut_out ? mesh.texcoords : NULL;
    desc.joints.data = mesh.boneWeights ? GN_RAYLIB_JOINTS(mesh) : NULL;
    desc.weights.data = desc.joints.data ? mesh.boneWeights : NULL;
    gn_mesh old = known->copy;
    known->copy = gn_mesh_create(shadows->gn, &desc);
    known->vertices = mesh.vertices;
    known->cut_out = cut_out;
    for (int i = 0; old.id && i < shadows->caster_count; i++)
        if (shadows->casters[i].mesh.id == old.id) shadows->casters[i].mesh = known->copy;
    gn_mesh_destroy(shadows->gn, old);
    return known->copy;
}

static inline bool gn_raylib_has_alpha(Texture2D texture) {
    return texture.id != rlGetTextureIdDefault() && texture.id &&
           texture.format != PIXELFORMAT_UNCOMPRESSED_GRAYSCALE &&
           texture.format != PIXELFORMAT_UNCOMPRESSED_R5G6B5 &&
           texture.format != PIXELFORMAT_UNCOMPRESSED_R8G8B8;
}

/* As DrawMesh, with bones or NULL. Returns the caster, to adjust until the next cast, or NULL. */
static inline gn_caster *gn_raylib_cast_mesh(gn_raylib *shadows, Mesh mesh, Material material,
                                             Matrix transform, const Matrix *bones,
                                             int bone_count) {
    MaterialMap diffuse = material.maps[MATERIAL_MAP_DIFFUSE];
    bool cut_out = mesh.texcoords && gn_raylib_has_alpha(diffuse.texture);
    if (!bones || !mesh.boneWeights) bone_count = 0;
    if (!shadows->gn || !diffuse.color.a ||
        !gn_raylib_reserve(&shadows->meshes, &shadows->mesh_room, (int)mesh.vaoId + 1,
                           sizeof(gn_raylib_mesh)) ||
        !gn_raylib_reserve(&shadows->casters, &shadows->caster_room, shadows->caster_count + 1,
                           sizeof(gn_caster)) ||
        !gn_raylib_reserve(&shadows->matrices, &shadows->matrix_room,
                           shadows->matrix_count + 1 + bone_count, sizeof(Matrix)))
        return NULL;
    gn_mesh copy = gn_raylib_find_mesh(shadows, mesh, cut_out);
    if (!copy.id) return NULL;
    gn_caster *caster = &shadows->casters[shadows->caster_count++];
    memset(caster, 0, sizeof *caster);
    caster->mesh = copy;
    caster->bone_count = bone_count;
    caster->texture = cut_out ? diffuse.texture.id : 0;
    caster->alpha_cutoff = cut_out ? 0.5f : 0;
    caster->opacity = diffuse.color.a < 255 ? (float)diffuse.color.a / 255 : 0;
    /* Copied, since one model may be posed and drawn several times in a frame. */
    shadows->matrices[shadows->matrix_count++] = transform;
    for (int i = 0; i < bone_count; i++) shadows->matrices[shadows->matrix_count++] = bones[i];
    return caster;
}

/* As DrawModelEx. */
static inline void gn_raylib_cast_ex(gn_raylib *shadows, Model model, Vector3 position,
                                     Vector3 axis, float degrees, Vector3 scale) {
    Matrix place = MatrixMultiply(MatrixScale(scale.x, scale.y, scale.z),
                                  MatrixRotate(axis, degrees * DEG2RAD));
    place = MatrixMultiply(place, MatrixTranslate(position.x, position.y, position.z));
    place = MatrixMultiply(model.transform, place);
    for (int i = 0; i < model.meshCount; i++)
        gn_raylib_cast_mesh(shadows, model.meshes[i], model.materials[model.meshMaterial[i]], place,
                            GN_RAYLIB_BONES(model, model.meshes[i]),
                            GN_RAYLIB_BONE_COUNT(model, model.meshes[i]));
}

/* As DrawModel. */
static inline void gn_raylib_cast(gn_raylib *shadows, Model model, Vector3 position, float scale) {
    Vector3 up = {0, 1, 0}, scales = {scale, scale, scale};
    gn_raylib_cast_ex(shadows, model, position, up, 0, scales);
}

/* gn_render, for what has been cast since the last call. Call it outside BeginMode3D and
 * EndMode3D, on the target that shows the camera. It flushes raylib's batch. */
static inline gn_result gn_raylib_render(gn_raylib *shadows, Camera3D camera,
                                         const gn_light *lights, int light_count) {
    BeginMode3D(camera);
    Matrix view = rlGetMatrixModelview(), projection = rlGetMatrixProjection();
    EndMode3D();
    for (int i = 0, next = 0; i < shadows->caster_count; i++) {
        gn_caster *caster = &shadows->casters[i];
        caster->transform = &shadows->matrices[next].m0;
        caster->bones = caster->bone_count ? &shadows->matrices[next + 1].m0 : NULL;
        next += 1 + caster->bone_count;
    }
    gn_frame frame;
    memset(&frame, 0, sizeof frame);
    frame.view = &view.m0;
    frame.projection = &projection.m0;
    frame.lights = lights;
    frame.light_count = light_count;
    frame.casters = shadows->casters;
    frame.caster_count = shadows->caster_count;
    shadows->caster_count = shadows->matrix_count = 0;
    return gn_render(shadows->gn, &frame);
}

#endif
