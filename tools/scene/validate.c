/* The checks that need the whole scene, whatever its format. */
#include "reader.h"

#include <math.h>

static void check_tree(scene_reader *reader) {
    const scene_model *scene = reader->scene;
    enum { UNSEEN = 0, ON_THIS_CLIMB = -1 };
    int *depths = reader_scratch(reader, (size_t)scene->node_count, sizeof *depths);
    for (int start = 0; start < scene->node_count; start++) {
        int n = start, depth = 0;
        for (; n != SCENE_NONE && depths[n] == UNSEEN; n = scene->nodes[n].parent, depth++)
            depths[n] = ON_THIS_CLIMB;
        if (n != SCENE_NONE && depths[n] == ON_THIS_CLIMB)
            reader_fail(reader, "the nodes form a cycle: node %d is its own ancestor", n);
        if (n != SCENE_NONE) depth += depths[n];
        reader_limit(reader, depth, SCENE_MAX_NESTING, "levels of nodes");
        for (int m = start; m != n; m = scene->nodes[m].parent) depths[m] = depth--;
    }
}

typedef struct mesh_needs {
    double triangles;
    int joints;
} mesh_needs;

static mesh_needs measure_mesh(const scene_model *scene, const scene_mesh *mesh) {
    mesh_needs needs = {0};
    for (int p = 0; p < mesh->primitive_count; p++) {
        const scene_primitive *primitive = &scene->primitives[mesh->first_primitive + p];
        needs.triangles += primitive->index_count / 3.0;
        for (int i = 0; primitive->joints && i < 4 * primitive->vertex_count; i++)
            needs.joints = MAX(needs.joints, primitive->joints[i] + 1);
    }
    return needs;
}

static void check_contents(scene_reader *reader) {
    const scene_model *scene = reader->scene;
    mesh_needs *needs = reader_scratch(reader, (size_t)scene->mesh_count, sizeof *needs);
    for (int i = 0; i < scene->mesh_count; i++) needs[i] = measure_mesh(scene, &scene->meshes[i]);

    double triangles = 0, instances = 0, lights = 0, morph_weights = 0;
    for (int n = 0; n < scene->node_count; n++) {
        const scene_node *node = &scene->nodes[n];
        lights += node->light != SCENE_NONE;
        if (node->mesh == SCENE_NONE) continue;
        triangles += needs[node->mesh].triangles;
        instances += scene->meshes[node->mesh].primitive_count;
        morph_weights += scene->meshes[node->mesh].morph_count;
        int joints = needs[node->mesh].joints;
        if (node->skin != SCENE_NONE && joints > scene->skins[node->skin].joint_count)
            reader_fail(reader, "the mesh of node %d uses joint %d, but its skin has only %d", n,
                        joints - 1, scene->skins[node->skin].joint_count);
    }
    if (triangles == 0) reader_fail(reader, "the scene has no triangle mesh to draw");
    reader_limit(reader, instances, SCENE_MAX_INSTANCES, "instances");
    reader_limit(reader, triangles, SCENE_MAX_TRIANGLES, "triangles");
    reader_limit(reader, lights, SCENE_MAX_LIGHTS, "lights");
    /* What a pose will take. */
    reader_spend(reader, (size_t)instances, sizeof(scene_instance));
    reader_spend(reader, (size_t)morph_weights, sizeof(float));
}

static void check_lights_and_clips(scene_reader *reader) {
    const scene_model *scene = reader->scene;
    for (int i = 0; i < scene->light_count; i++) {
        const float *color = scene->lights[i].color;
        double brightness =
            (double)scene->lights[i].intensity * MAX(MAX(color[0], color[1]), color[2]);
        if (brightness > 0 && MAX(brightness, 1 / brightness) > SCENE_MAX_BRIGHTNESS)
            reader_fail(reader, "light %d has a brightness of %g; the limits are %g and %g", i,
                        brightness, 1 / SCENE_MAX_BRIGHTNESS, SCENE_MAX_BRIGHTNESS);
    }
    for (int i = 0; i < scene->clip_count; i++)
        reader_limit(reader, scene->clips[i].duration, SCENE_MAX_SECONDS, "seconds in a clip");
}

static void check_place(scene_reader *reader, const double place[3]) {
    for (int i = 0; i < 3; i++)
        if (!(fabs(place[i]) <= SCENE_MAX_COORDINATE))
            reader_fail(reader, "a position is infinite or past the limit of %g units",
                        SCENE_MAX_COORDINATE);
}

static void check_float_place(scene_reader *reader, const float place[3]) {
    check_place(reader, (double[]){place[0], place[1], place[2]});
}

/* Numbers that are each finite can still overflow when they are multiplied down the tree. */
static void check_rest_pose(scene_reader *reader) {
    scene_pose *pose =
        reader_defer(reader, scene_pose_create(reader->scene), (GDestroyNotify)scene_pose_free);
    scene_bounds bounds = scene_pose_bounds(pose);
    check_place(reader, bounds.min);
    check_place(reader, bounds.max);
    for (int i = 0; i < pose->light_count; i++) check_float_place(reader, pose->lights[i].position);
    for (int i = 0; i < pose->camera_count; i++)
        check_float_place(reader, pose->cameras[i].position);
}

void reader_validate(scene_reader *reader) {
    check_tree(reader);
    check_contents(reader);
    check_lights_and_clips(reader);
    check_rest_pose(reader);
}

const char *reader_camera_fault(const scene_camera *camera) {
    if (camera->orthographic) {
        if (!isnormal(camera->half_height)) return "has no height";
    } else {
        if (!(camera->yfov > 1e-6f && camera->yfov < (float)G_PI))
            return "has a field of view that is not between 0 and 180 degrees";
        if (!(camera->znear > 0 && isnormal(camera->znear))) return "has no positive near plane";
        if (camera->zfar == 0) return NULL;
    }
    bool ordered = camera->zfar > camera->znear && isnormal(camera->zfar - camera->znear);
    return ordered ? NULL : "has a far plane that is not beyond its near plane";
}
