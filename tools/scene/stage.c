/* Supplies what a file lacks for a picture: a camera, a sun, a ground and the lights' sizes. */
#include "scene.h"
#include "text.h"

#include <cglm/cglm.h>

static int add_aimed_node(scene_model *scene, const double eye[3], const double target[3]) {
    scene_node node = scene_default_node();
    scene_node_look_at(&node, eye, target);
    return scene_add_node(scene, &node);
}

bool scene_stage(scene_model *scene, const scene_staging *staging, scene_error *error) {
    scene_pose *pose = scene_pose_create(scene);
    scene_bounds bounds = scene_pose_bounds(pose);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (int i = 0; i < pose->camera_count; i++)
        g_ptr_array_add(names, (void *)pose->cameras[i].camera.name);
    int chosen = staging->camera ? scene_find_name(names, staging->camera, "camera", error) : 0;
    if (chosen != SCENE_NONE && pose->camera_count) scene->camera_node = pose->cameras[chosen].node;
    bool lit = pose->light_count > 0;
    scene_pose_free(pose);
    if (chosen == SCENE_NONE) return false;

    double centre[3], eye[3], size = 0;
    for (int i = 0; i < 3; i++) size = hypot(size, bounds.max[i] - bounds.min[i]);
    for (int i = 0; i < 3; i++) {
        centre[i] = (bounds.min[i] + bounds.max[i]) / 2;
        eye[i] = centre[i] + size * (i == 2 ? 1.1 : 0.6);
    }
    if (scene->camera_node == SCENE_NONE || staging->eye) {
        scene_camera camera = {.yfov = 0.7f, .znear = (float)size / 100, .zfar = (float)size * 20};
        scene->camera_node = add_aimed_node(scene, staging->eye ? staging->eye : eye,
                                            staging->target ? staging->target : centre);
        scene->nodes[scene->camera_node].camera = scene_add_camera(scene, &camera);
    }
    if (!lit) {
        scene_light sun = {.color = {1, 1, 1}, .intensity = 3, .size = SCENE_UNSIZED};
        int node = add_aimed_node(scene, (double[3]){0}, (double[]){1, -1.2, -0.6});
        scene->nodes[node].light = scene_add_light(scene, &sun);
    }
    for (int i = 0; i < scene->light_count; i++) {
        scene_light *light = &scene->lights[i];
        if (light->size < 0)
            light->size = light->type == SCENE_SUN ? SCENE_SUN_SIZE : (float)size / 400;
    }
    return true;
}
