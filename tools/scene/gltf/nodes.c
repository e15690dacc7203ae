/* The node tree, skins and EXT_mesh_gpu_instancing. The scene's nodes keep the file's indices. */
#include "gltf.h"

#include <cglm/cglm.h>

void gltf_read_skins(gltf *g) {
    gltf_table skins = gltf_list(g, g->root, "skins");
    for (int i = 0; i < skins.count; i++) {
        const cJSON *joints = gltf_array(g, skins.items[i], "joints"), *joint;
        int count = cJSON_GetArraySize(joints);
        if (count == 0) gltf_fail(g, skins.items[i], "has no joints");
        reader_limit(g->reader, count, SCENE_MAX_BONES, "bones in a skin");
        scene_skin skin = {.joints = reader_alloc(g->reader, (size_t)count, sizeof(int))};
        cJSON_ArrayForEach(joint, joints) {
            skin.joints[skin.joint_count++] = gltf_index(g, joint, g->nodes.count);
        }
        const cJSON *reference = gltf_member(skins.items[i], "inverseBindMatrices");
        gltf_floats matrices = gltf_read_floats(g, reference, 16);
        if (reference && matrices.count < count)
            gltf_fail(g, reference, "has %d matrices for %d joints", matrices.count, count);
        skin.inverse_binds = matrices.data;
        scene_add_skin(g->scene, &skin);
    }
}

static void read_transform(gltf *g, const cJSON *json, scene_node *node) {
    double matrix[16];
    if (gltf_doubles(g, json, "matrix", matrix, 16)) {
        affine transform;
        for (int i = 0; i < 12; i++) transform.columns[i / 3][i % 3] = matrix[i / 3 * 4 + i % 3];
        reader_set_transform(g->reader, node, &transform);
        return;
    }
    gltf_doubles(g, json, "translation", node->translation, 3);
    gltf_vector(g, json, "scale", node->scale, 3);
    if (gltf_vector(g, json, "rotation", node->rotation, 4)) glm_quat_normalize(node->rotation);
}

static scene_node read_node(gltf *g, const cJSON *json) {
    const scene_model *scene = g->scene;
    const cJSON *lamp = gltf_extension(g, json, "KHR_lights_punctual");
    scene_node node = scene_default_node();
    node.name = gltf_name(g, json);
    node.mesh = gltf_index(g, gltf_member(json, "mesh"), scene->mesh_count);
    node.skin = gltf_index(g, gltf_member(json, "skin"), scene->skin_count);
    node.camera = gltf_index(g, gltf_member(json, "camera"), scene->camera_count);
    node.light = gltf_index(g, gltf_member(lamp, "light"), scene->light_count);
    if (node.mesh != SCENE_NONE)
        node.morph_weights = gltf_read_weights(g, json, scene->meshes[node.mesh].morph_count);
    read_transform(g, json, &node);
    return node;
}

static void link_children(gltf *g, int parent) {
    const cJSON *children = gltf_array(g, g->nodes.items[parent], "children"), *item;
    cJSON_ArrayForEach(item, children) {
        int child = gltf_index(g, item, g->nodes.count);
        int *link = &g->scene->nodes[child].parent;
        if (*link != SCENE_NONE && *link != parent)
            gltf_fail(g, item, "gives node %d a second parent, or makes a cycle", child);
        *link = parent;
    }
}

/* Nodes outside the default scene stay, since they may be joints, but hold nothing. */
static void empty_other_scenes(gltf *g) {
    gltf_table scenes = gltf_list(g, g->root, "scenes");
    if (scenes.count == 0) return;
    int chosen = gltf_index(g, gltf_member(g->root, "scene"), scenes.count);
    if (chosen == SCENE_NONE) chosen = 0;
    if (scenes.count > 1)
        reader_warn(g->reader, "of %d scenes, only scene %d is used", scenes.count, chosen);

    bool *shown = reader_scratch(g->reader, (size_t)g->nodes.count, sizeof *shown);
    const cJSON **lists = reader_scratch(g->reader, (size_t)g->nodes.count + 1, sizeof(void *));
    int waiting = 0;
    lists[waiting++] = gltf_array(g, scenes.items[chosen], "nodes");
    while (waiting > 0) {
        const cJSON *list = lists[--waiting], *item;
        cJSON_ArrayForEach(item, list) {
            int n = gltf_index(g, item, g->nodes.count);
            if (!shown[n]) lists[waiting++] = gltf_array(g, g->nodes.items[n], "children");
            shown[n] = true;
        }
    }
    for (int n = 0; n < g->nodes.count; n++) {
        scene_node *node = &g->scene->nodes[n];
        if (!shown[n]) node->mesh = node->camera = node->light = SCENE_NONE;
    }
}

/* The count of an instancing extension's accessors, before any is unpacked. */
static int count_instances(gltf *g, const cJSON *attributes) {
    int count = 0;
    const cJSON *reference;
    cJSON_ArrayForEach(reference, attributes) {
        const cJSON *accessor = g->accessors.items[gltf_index(g, reference, g->accessors.count)];
        int own = gltf_whole(g, accessor, "count", 0);
        if (reference != attributes->child && own != count)
            gltf_fail(g, attributes, "have different counts");
        count = own;
    }
    return count;
}

static const cJSON *instance_attributes(gltf *g, int n) {
    if (g->scene->nodes[n].mesh == SCENE_NONE) return NULL;
    const cJSON *extension = gltf_extension(g, g->nodes.items[n], "EXT_mesh_gpu_instancing");
    return gltf_object(g, extension, "attributes");
}

/* Each instance becomes a child that takes over the node's mesh. */
static void expand_instances(gltf *g, int n, const cJSON *attributes) {
    size_t count = (size_t)count_instances(g, attributes);
    reader_spend(g->reader, count, sizeof(scene_node));
    float *translations = gltf_read_floats(g, gltf_member(attributes, "TRANSLATION"), 3).data;
    float *rotations = gltf_read_floats(g, gltf_member(attributes, "ROTATION"), 4).data;
    float *scales = gltf_read_floats(g, gltf_member(attributes, "SCALE"), 3).data;
    scene_node *owner = &g->scene->nodes[n], child = scene_default_node();
    child.parent = n;
    child.mesh = owner->mesh;
    child.morph_weights = owner->morph_weights;
    owner->mesh = SCENE_NONE;
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; translations && k < 3; k++)
            child.translation[k] = translations[3 * i + k];
        if (rotations) glm_quat_normalize_to(rotations + 4 * i, child.rotation);
        if (scales) glm_vec3_copy(scales + 3 * i, child.scale);
        scene_add_node(g->scene, &child);
    }
}

void gltf_read_nodes(gltf *g) {
    for (int n = 0; n < g->nodes.count; n++) {
        scene_node node = read_node(g, g->nodes.items[n]);
        scene_add_node(g->scene, &node);
    }
    for (int n = 0; n < g->nodes.count; n++) link_children(g, n);
    empty_other_scenes(g);

    double instances = 0;
    for (int n = 0; n < g->nodes.count; n++)
        instances += count_instances(g, instance_attributes(g, n));
    reader_limit(g->reader, instances, SCENE_MAX_INSTANCES, "instances");
    for (int n = 0; n < g->nodes.count; n++) {
        const cJSON *attributes = instance_attributes(g, n);
        if (attributes) expand_instances(g, n, attributes);
    }
}
