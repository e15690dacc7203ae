// Finds the instances that the camera sees, orders them, and groups them into instanced draws.
#include "internal.h"

typedef struct visible {
    const scene_instance *instance;
    float depth; // of its middle
} visible;

// What the vertex shader gets for an instance.
typedef struct record {
    vec4 rows[3];
    GLint pose[2]; // where it starts in the pose table, and its number of morphs
} record;

enum { KEYS_A_PRIMITIVE = 4, NO_BATCH = -1 };

void batches_init(batch_list *list, const scene_model *scene) {
    const size_t key_count = (size_t)scene->primitive_count * KEYS_A_PRIMITIVE;
    list->solid = g_array_new(FALSE, FALSE, sizeof(batch));
    list->clear = g_array_new(FALSE, FALSE, sizeof(batch));
    list->visible = g_array_new(FALSE, FALSE, sizeof(visible));
    list->records = g_array_new(FALSE, FALSE, sizeof(record));
    list->poses = g_array_new(FALSE, FALSE, sizeof(vec4));
    list->batch_of = g_new(int, key_count);
    for (size_t i = 0; i < key_count; i++) list->batch_of[i] = NO_BATCH;
    glGenBuffers(1, &list->instance_buffer);
}

void batches_free(batch_list *list) {
    GArray *arrays[] = {list->solid, list->clear, list->visible, list->records, list->poses};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++) g_array_unref(arrays[i]);
    g_free(list->batch_of);
    glDeleteBuffers(1, &list->instance_buffer);
    glDeleteTextures(1, &list->pose_table);
}

// The signed distance from a plane to the middle of a placed box, and how far the box reaches.
static float plane_distance(vec4 plane, mat4 world, const gpu_mesh *mesh, float *reach) {
    float distance = glm_vec3_dot(plane, world[3]) + plane[3];
    *reach = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float slope = glm_vec3_dot(plane, world[axis]);
        distance += slope * mesh->center[axis];
        *reach += fabsf(slope) * mesh->extent[axis];
    }
    return distance;
}

static bool in_frustum(vec4 planes[6], mat4 world, const gpu_mesh *mesh) {
    for (int i = 0; i < 6; i++) {
        float reach = 0;
        if (plane_distance(planes[i], world, mesh, &reach) < -reach) return false;
    }
    return true;
}

static int nearer_first(const void *a, const void *b) {
    const float first = ((const visible *)a)->depth, second = ((const visible *)b)->depth;
    return (first > second) - (first < second);
}

// Instances that bend are never culled: their box is that of the rest pose.
static void find_visible(batch_list *list, const scene_pose *pose, const gpu_mesh *meshes,
                         mat4 view_projection) {
    const float *view = pose->camera->view;
    vec4 planes[6], ahead = {-view[2], -view[6], -view[10], -view[14]};
    glm_frustum_planes(view_projection, planes);
    list->nearest = INFINITY;
    list->farthest = 0;
    g_array_set_size(list->visible, 0);
    for (int i = 0; i < pose->instance_count; i++) {
        scene_instance *instance = &pose->instances[i];
        const gpu_mesh *mesh = &meshes[instance->primitive];
        vec4 *world = (vec4 *)instance->world;
        if (!instance->bones && !mesh->morphs && !in_frustum(planes, world, mesh)) continue;
        float reach = 0;
        const visible found = {instance, plane_distance(ahead, world, mesh, &reach)};
        g_array_append_val(list->visible, found);
        list->nearest = fminf(list->nearest, found.depth - reach);
        list->farthest = fmaxf(list->farthest, found.depth + reach);
    }
    g_array_sort(list->visible, nearer_first);
}

// In the pose table, an instance has a texel for each morph's weight, then its bones.
static void write_record(batch_list *list, int slot, const scene_instance *instance) {
    record *out = &g_array_index(list->records, record, slot);
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            out->rows[row][column] = instance->world[column * 4 + row];
    out->pose[0] = (GLint)list->poses->len;
    out->pose[1] = instance->morph_weights ? instance->morph_count : 0;
    for (int m = 0; m < out->pose[1]; m++)
        g_array_append_vals(list->poses, (vec4){instance->morph_weights[m]}, 1);
    if (instance->bones)
        g_array_append_vals(list->poses, instance->bones, (guint)instance->bone_count * 4);
}

static int *batch_index(batch_list *list, const scene_instance *instance) {
    return &list->batch_of[(size_t)instance->primitive * KEYS_A_PRIMITIVE + instance->mirrored +
                           (instance->bones ? 2 : 0)];
}

static const scene_material *material_of(const scene_model *scene, const scene_instance *instance) {
    return &scene->materials[scene->primitives[instance->primitive].material];
}

// The lit pass draws the opaque parts of a blended surface, such as a leaf, as solid too.
static bool is_solid(const scene_material *material, bool with_clear) {
    return with_clear ? material->transmission == 0 : !material_is_clear(material);
}

// Batches come in the order of their nearest instances. Returns the number of records.
static int group_solids(batch_list *list, const scene_model *scene, bool with_clear) {
    const visible *seen = (const visible *)list->visible->data;
    for (guint i = 0; i < list->visible->len; i++) {
        if (!is_solid(material_of(scene, seen[i].instance), with_clear)) continue;
        int *index = batch_index(list, seen[i].instance);
        if (*index == NO_BATCH) {
            *index = (int)list->solid->len;
            g_array_append_vals(list->solid, &(batch){.instance = seen[i].instance}, 1);
        }
        g_array_index(list->solid, batch, *index).count++;
    }
    batch *batches = (batch *)list->solid->data;
    int total = 0;
    for (guint b = 0; b < list->solid->len; b++) {
        batches[b].first = total;
        total += batches[b].count;
        batches[b].count = 0;
    }
    g_array_set_size(list->records, (guint)total);
    for (guint i = 0; i < list->visible->len; i++) {
        const int b = *batch_index(list, seen[i].instance);
        if (b != NO_BATCH)
            write_record(list, batches[b].first + batches[b].count++, seen[i].instance);
    }
    for (guint b = 0; b < list->solid->len; b++) *batch_index(list, batches[b].instance) = NO_BATCH;
    return total;
}

static void list_clear(batch_list *list, const scene_model *scene, int slot) {
    for (guint i = list->visible->len; i-- > 0;) {
        const scene_instance *instance = g_array_index(list->visible, visible, i).instance;
        if (!material_is_clear(material_of(scene, instance))) continue;
        g_array_append_vals(list->clear, &(batch){instance, slot, 1}, 1);
        g_array_set_size(list->records, (guint)slot + 1);
        write_record(list, slot++, instance);
    }
}

void batches_build(batch_list *list, const scene_pose *pose, const gpu_mesh *meshes,
                   mat4 view_projection, bool with_clear) {
    g_array_set_size(list->solid, 0);
    g_array_set_size(list->clear, 0);
    g_array_set_size(list->poses, 0);
    find_visible(list, pose, meshes, view_projection);
    const int solid_count = group_solids(list, pose->scene, with_clear);
    if (with_clear) list_clear(list, pose->scene, solid_count);

    glBindBuffer(GL_ARRAY_BUFFER, list->instance_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(list->records->len * sizeof(record)),
                 list->records->data, GL_STREAM_DRAW);
    if (list->poses->len > 0)
        gl_table_upload(&list->pose_table, UNIT_POSES, GL_TABLE_VEC4, list->poses->data,
                        list->poses->len);
}

void batches_draw(const batch_list *list, const batch *b, const gpu_mesh *mesh, int index_count) {
    const size_t start = (size_t)b->first * sizeof(record);
    glBindVertexArray(mesh->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, list->instance_buffer);
    for (GLuint row = 0; row < 3; row++)
        glVertexAttribPointer(ATTRIBUTE_ROWS + row, 4, GL_FLOAT, GL_FALSE, sizeof(record),
                              (void *)(start + row * sizeof(vec4)));
    glVertexAttribIPointer(ATTRIBUTE_POSE, 2, GL_INT, sizeof(record),
                           (void *)(start + offsetof(record, pose)));
    glFrontFace(b->instance->mirrored ? GL_CW : GL_CCW);
    glDrawElementsInstanced(GL_TRIANGLES, index_count, GL_UNSIGNED_INT, NULL, b->count);
}
