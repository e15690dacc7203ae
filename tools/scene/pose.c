/* Turns the node tree, at one time of one clip, into flat arrays. */
#include "pose_state.h"

#include <cglm/cglm.h>
#include <glib.h>
#include <string.h>

static int *parents_first(const scene_model *scene) {
    int *order = g_new(int, (size_t)scene->node_count), count = 0;
    int *chain = g_new(int, (size_t)scene->node_count);
    bool *placed = g_new0(bool, (size_t)scene->node_count);
    for (int i = 0; i < scene->node_count; i++) {
        int depth = 0;
        for (int n = i; n != SCENE_NONE && !placed[n]; n = scene->nodes[n].parent) {
            placed[n] = true;
            chain[depth++] = n;
        }
        while (depth > 0) order[count++] = chain[--depth];
    }
    g_free(chain);
    g_free(placed);
    return order;
}

static void list_instances(const scene_pose *pose, int n, GArray *instances) {
    const scene_model *scene = pose->scene;
    const scene_node *node = &scene->nodes[n];
    const scene_mesh *mesh = &scene->meshes[node->mesh];
    float *weights = pose->state->nodes[n].morph_weights = g_new0(float, (size_t)mesh->morph_count);
    for (int i = 0; i < mesh->primitive_count; i++) {
        scene_instance instance = {.node = n, .primitive = mesh->first_primitive + i};
        const scene_primitive *primitive = &scene->primitives[instance.primitive];
        if (primitive->joints && node->skin != SCENE_NONE) {
            instance.bones = pose->state->skin_bones[node->skin];
            instance.bone_count = scene->skins[node->skin].joint_count;
        }
        if (primitive->morphs) {
            instance.morph_weights = weights;
            instance.morph_count = mesh->morph_count;
        }
        g_array_append_val(instances, instance);
    }
}

static void *finish_list(GArray *list, int *count) {
    *count = (int)list->len;
    return g_array_free(list, FALSE);
}

static void list_contents(scene_pose *pose) {
    const scene_model *scene = pose->scene;
    GArray *instances = g_array_new(FALSE, FALSE, sizeof(scene_instance));
    GArray *lights = g_array_new(FALSE, FALSE, sizeof(scene_posed_light));
    GArray *cameras = g_array_new(FALSE, FALSE, sizeof(scene_posed_camera));
    for (int n = 0; n < scene->node_count; n++) {
        const scene_node *node = &scene->nodes[n];
        if (node->mesh != SCENE_NONE) list_instances(pose, n, instances);
        if (node->light != SCENE_NONE) {
            scene_posed_light light = {.node = n, .light = scene->lights[node->light]};
            g_array_append_val(lights, light);
        }
        if (node->camera != SCENE_NONE) {
            scene_posed_camera camera = {.node = n, .camera = scene->cameras[node->camera]};
            g_array_append_val(cameras, camera);
        }
    }
    pose->instances = finish_list(instances, &pose->instance_count);
    pose->lights = finish_list(lights, &pose->light_count);
    pose->cameras = finish_list(cameras, &pose->camera_count);
    for (int i = 0; i < pose->camera_count; i++)
        if (pose->cameras[i].node == scene->camera_node) pose->camera = &pose->cameras[i];
}

/* The near plane tells how fine a detail the camera may see. The grid is so much coarser that an
 * ordinary scene keeps (0, 0, 0), while floats within a cell stay a thousand times finer. */
static void choose_home(scene_pose *pose) {
    const scene_camera *camera = &pose->camera->camera;
    double detail = camera->orthographic ? camera->half_height / 100 : camera->znear;
    double cell = exp2(ceil(log2(detail * 8192)));
    const double *eye = pose->state->worlds[pose->camera->node].columns[3];
    for (int i = 0; i < 3; i++)
        pose->state->home[i] = fabs(eye[i]) < cell ? 0 : round(eye[i] * 64 / cell) * cell / 64;
}

scene_pose *scene_pose_create(const scene_model *scene) {
    scene_pose *pose = g_new0(scene_pose, 1);
    struct scene_pose_state *state = pose->state = g_new0(struct scene_pose_state, 1);
    pose->scene = scene;
    state->order = parents_first(scene);
    state->nodes = g_new0(scene_node, (size_t)scene->node_count);
    state->worlds = g_new(affine, (size_t)scene->node_count);
    state->skin_bones = g_new(float *, (size_t)scene->skin_count);
    for (int i = 0; i < scene->skin_count; i++)
        state->skin_bones[i] = g_new(float, 16 * (size_t)scene->skins[i].joint_count);
    list_contents(pose);
    scene_pose_update(pose, SCENE_NONE, 0, NULL);
    if (pose->camera) {
        choose_home(pose);
        scene_pose_update(pose, SCENE_NONE, 0, NULL);
    }
    return pose;
}

void scene_pose_free(scene_pose *pose) {
    if (!pose) return;
    struct scene_pose_state *state = pose->state;
    for (int i = 0; i < pose->scene->node_count; i++) g_free(state->nodes[i].morph_weights);
    for (int i = 0; i < pose->scene->skin_count; i++) g_free(state->skin_bones[i]);
    void *blocks[] = {state->order,      state->nodes,  state->worlds,
                      state->skin_bones, state,         pose->instances,
                      pose->lights,      pose->cameras, pose};
    for (size_t i = 0; i < G_N_ELEMENTS(blocks); i++) g_free(blocks[i]);
}

static void rest_node(const scene_model *scene, int n, scene_node *posed) {
    const scene_node *node = &scene->nodes[n];
    float *weights = posed->morph_weights;
    *posed = *node;
    posed->morph_weights = weights;
    if (!weights) return;
    const scene_mesh *mesh = &scene->meshes[node->mesh];
    const float *rest = node->morph_weights ? node->morph_weights : mesh->morph_weights;
    for (int i = 0; i < mesh->morph_count; i++) weights[i] = rest ? rest[i] : 0;
}

static void pose_nodes(const scene_pose *pose, int clip, double seconds) {
    const scene_model *scene = pose->scene;
    struct scene_pose_state *state = pose->state;
    for (int n = 0; n < scene->node_count; n++) rest_node(scene, n, &state->nodes[n]);
    for (int i = 0; clip != SCENE_NONE && i < scene->clips[clip].channel_count; i++) {
        const scene_channel *channel = &scene->clips[clip].channels[i];
        scene_channel_apply(channel, seconds, scene_node_morph_count(scene, channel->node),
                            &state->nodes[channel->node]);
    }
    for (int i = 0; i < scene->node_count; i++) {
        int n = state->order[i], parent = scene->nodes[n].parent;
        affine local = affine_of_node(&state->nodes[n]);
        state->worlds[n] =
            parent == SCENE_NONE ? local : affine_multiply(&state->worlds[parent], &local);
    }
}

/* Bones are relative to this point, so that they stay small wherever the figure walks. */
static const double *skin_anchor(const scene_pose *pose, int skin) {
    return pose->state->worlds[pose->scene->skins[skin].joints[0]].columns[3];
}

static void pose_skin(const scene_pose *pose, int index) {
    const scene_skin *skin = &pose->scene->skins[index];
    for (int j = 0; j < skin->joint_count; j++) {
        affine bone = pose->state->worlds[skin->joints[j]];
        if (skin->inverse_binds) {
            affine inverse_bind = affine_of_matrix(skin->inverse_binds + 16 * j);
            bone = affine_multiply(&bone, &inverse_bind);
        }
        affine_to_matrix(&bone, skin_anchor(pose, index), pose->state->skin_bones[index] + 16 * j);
    }
}

affine scene_instance_world(const scene_pose *pose, const scene_instance *instance) {
    if (!instance->bones) return pose->state->worlds[instance->node];
    affine world = AFFINE_IDENTITY;
    const double *anchor = skin_anchor(pose, pose->scene->nodes[instance->node].skin);
    memcpy(world.columns[3], anchor, sizeof world.columns[3]);
    return world;
}

static void pose_instance(const scene_pose *pose, scene_instance *instance) {
    affine world = scene_instance_world(pose, instance);
    affine_to_matrix(&world, pose->origin, instance->world);
    if (instance->bones) {
        int joint = pose->scene->primitives[instance->primitive].joints[0];
        world = affine_of_matrix(instance->bones + 16 * joint);
    }
    instance->mirrored = affine_determinant(&world) < 0;
}

static void place(const scene_pose *pose, int node, float position[3], mat3 axes) {
    const affine *world = &pose->state->worlds[node];
    affine_axes(world, axes);
    for (int i = 0; i < 3; i++) position[i] = (float)(world->columns[3][i] - pose->origin[i]);
}

static void pose_light(const scene_pose *pose, scene_posed_light *light) {
    mat3 axes;
    place(pose, light->node, light->position, axes);
    glm_vec3_negate_to(axes[2], light->direction);
}

static void pose_camera(const scene_pose *pose, scene_posed_camera *camera) {
    mat3 axes;
    place(pose, camera->node, camera->position, axes);
    mat4 view = GLM_MAT4_IDENTITY_INIT;
    glm_mat4_ins3(axes, view);
    glm_vec3_copy(camera->position, view[3]);
    glm_inv_tr(view);
    memcpy(camera->view, view, sizeof view);
}

void scene_pose_update(scene_pose *pose, int clip, double seconds, const double *origin) {
    memmove(pose->origin, origin ? origin : pose->state->home, sizeof pose->origin);
    pose_nodes(pose, clip, seconds);
    for (int i = 0; i < pose->scene->skin_count; i++) pose_skin(pose, i);
    for (int i = 0; i < pose->instance_count; i++) pose_instance(pose, &pose->instances[i]);
    for (int i = 0; i < pose->light_count; i++) pose_light(pose, &pose->lights[i]);
    for (int i = 0; i < pose->camera_count; i++) pose_camera(pose, &pose->cameras[i]);
}
