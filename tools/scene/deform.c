/* Morphs and skins vertices on the CPU, and bounds them. */
#include "pose_state.h"

#include <cglm/cglm.h>
#include <glib.h>
#include <string.h>

/* The vertex's position, or its normal, after the morphs. */
static void morph(const scene_instance *instance, const scene_primitive *primitive, size_t vertex,
                  bool normal, vec3 morphed) {
    glm_vec3_copy((normal ? primitive->normals : primitive->positions) + 3 * vertex, morphed);
    for (int m = 0; m < instance->morph_count; m++) {
        float *offsets = normal ? primitive->morphs[m].normals : primitive->morphs[m].positions;
        if (offsets && instance->morph_weights[m] != 0)
            glm_vec3_muladds(offsets + 3 * vertex, instance->morph_weights[m], morphed);
    }
}

static void blend_bones(const scene_instance *instance, const scene_primitive *primitive,
                        size_t vertex, mat4 blend) {
    float sum[16] = {0};
    for (size_t i = 4 * vertex; i < 4 * vertex + 4; i++) {
        const float *bone = instance->bones + 16 * primitive->joints[i];
        for (int k = 0; k < 16; k++) sum[k] += primitive->weights[i] * bone[k];
    }
    memcpy(blend, sum, sizeof sum);
}

/* By the cofactors, which unlike the inverse exist for a flattened mesh. */
static void turn_normal(mat4 matrix, bool mirrored, vec3 normal, vec3 turned) {
    mat3 cofactors;
    for (int c = 0; c < 3; c++)
        glm_vec3_cross(matrix[(c + 1) % 3], matrix[(c + 2) % 3], cofactors[c]);
    glm_mat3_mulv(cofactors, normal, turned);
    glm_vec3_scale_as(turned, mirrored ? -1.0f : 1.0f, turned);
}

void scene_pose_vertices(const scene_pose *pose, int index, float *positions, float *normals) {
    const scene_instance *instance = &pose->instances[index];
    const scene_primitive *primitive = &pose->scene->primitives[instance->primitive];
    mat4 world, matrix;
    memcpy(world, instance->world, sizeof world);
    glm_mat4_copy(world, matrix);
    for (size_t v = 0; v < (size_t)primitive->vertex_count; v++) {
        if (instance->bones) {
            blend_bones(instance, primitive, v, matrix);
            glm_mat4_mul(world, matrix, matrix);
        }
        vec3 local;
        morph(instance, primitive, v, false, local);
        glm_mat4_mulv3(matrix, local, 1, positions + 3 * v);
        if (!normals || !primitive->normals) continue;
        morph(instance, primitive, v, true, local);
        turn_normal(matrix, instance->mirrored, local, normals + 3 * v);
    }
}

static const scene_bounds EMPTY = {{INFINITY, INFINITY, INFINITY},
                                   {-INFINITY, -INFINITY, -INFINITY}};

/* A point that is not a number makes the bounds infinite. */
static void include(scene_bounds *bounds, const affine *world, const double local[3]) {
    double point[3];
    affine_apply(world, local, point);
    for (int i = 0; i < 3; i++) {
        bounds->min[i] = MIN(point[i], bounds->min[i]);
        bounds->max[i] = isnan(point[i]) ? INFINITY : MAX(point[i], bounds->max[i]);
    }
}

static void include_vertices(scene_bounds *bounds, const affine *world,
                             const scene_instance *instance, const scene_primitive *primitive) {
    for (size_t v = 0; v < (size_t)primitive->vertex_count; v++) {
        vec3 local;
        morph(instance, primitive, v, false, local);
        if (instance->bones) {
            mat4 blend;
            blend_bones(instance, primitive, v, blend);
            glm_mat4_mulv3(blend, local, 1, local);
        }
        include(bounds, world, (double[]){local[0], local[1], local[2]});
    }
}

static bool holds_box(const scene_bounds *bounds, const affine *world, const scene_bounds *box) {
    scene_bounds grown = *bounds;
    for (int corner = 0; corner < 8; corner++) {
        double local[3];
        for (int i = 0; i < 3; i++) local[i] = corner >> i & 1 ? box->max[i] : box->min[i];
        include(&grown, world, local);
    }
    for (int i = 0; i < 3; i++)
        if (grown.min[i] < bounds->min[i] || grown.max[i] > bounds->max[i]) return false;
    return true;
}

scene_bounds scene_pose_bounds(const scene_pose *pose) {
    const scene_model *scene = pose->scene;
    /* With each primitive's own box, most of many instances need no look at their vertices. */
    scene_bounds *boxes = g_new0(scene_bounds, (size_t)scene->primitive_count);
    for (int i = 0; i < scene->primitive_count; i++) {
        boxes[i] = EMPTY;
        include_vertices(&boxes[i], &AFFINE_IDENTITY, &(scene_instance){0}, &scene->primitives[i]);
    }
    scene_bounds bounds = EMPTY;
    const uint64_t prime = 2654435761; /* scatters the order, or a row would grow at each step */
    for (uint64_t i = 0, count = (uint64_t)pose->instance_count; i < count; i++) {
        const scene_instance *instance = &pose->instances[i * prime % count];
        if (instance->node == scene->ground_node) continue;
        affine world = scene_instance_world(pose, instance);
        if (instance->bones || instance->morph_weights ||
            !holds_box(&bounds, &world, &boxes[instance->primitive]))
            include_vertices(&bounds, &world, instance, &scene->primitives[instance->primitive]);
    }
    g_free(boxes);
    return bounds.min[0] > bounds.max[0] ? (scene_bounds){0} : bounds;
}
