/* Supplies what a file lacks for a picture: a camera, a light, a ground and the lights' sizes. */
#include "stage.h"
#include "../scene_limits.h"
#include "../text.h"

static const float SUN_LUX = 3;

/* The bounds hold the whole clip. The ground is where the clip starts, unless it goes well below.
 */
static bool measure(stage *s, scene_error *error) {
    int clip = s->clip, samples = clip == SCENE_NONE ? 0 : 8;
    double start = 0;
    for (int i = samples; i >= 0; i--) {
        double seconds = i == 0 ? 0 : (double)s->scene->clips[clip].duration * i / samples;
        scene_pose_update(s->pose, clip, seconds, NULL);
        scene_bounds now = scene_pose_bounds(s->pose);
        for (int k = 0; k < 3; k++) {
            s->bounds.min[k] = i == samples ? now.min[k] : fmin(s->bounds.min[k], now.min[k]);
            s->bounds.max[k] = i == samples ? now.max[k] : fmax(s->bounds.max[k], now.max[k]);
        }
        start = now.min[1];
    }
    for (int k = 0; k < 3; k++) s->size[k] = (float)(s->bounds.max[k] - s->bounds.min[k]);
    s->diagonal = glm_vec3_norm(s->size);
    if (!(glm_vec3_max(s->size) <= 2 * SCENE_MAX_COORDINATE))
        return scene_fail(error, "the animation goes past the limit of %g units",
                          SCENE_MAX_COORDINATE);
    if (s->diagonal < SCENE_MIN_SIZE)
        return scene_fail(error, "the scene is too small to draw: under %g units across",
                          SCENE_MIN_SIZE);
    float dip = (float)(start - s->bounds.min[1]);
    s->ground_height = (dip < s->size[1] / 10 ? dip : 0) - s->diagonal / 10000;
    scene_pose_update(s->pose, clip, 0, s->bounds.min);
    return true;
}

scene_node *stage_add_node(stage *s, const char *name, const vec3 place, const vec3 direction) {
    scene_node node = scene_default_node();
    node.name = name;
    scene_node_look_at(&node, (double[3]){0}, (double[]){direction[0], direction[1], direction[2]});
    for (int i = 0; i < 3; i++) node.translation[i] = s->bounds.min[i] + place[i];
    int index = scene_add_node(s->scene, &node);
    return &s->scene->nodes[index];
}

static bool choose_camera(const stage *s, const scene_posed_camera **chosen, scene_error *error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (int i = 0; i < s->pose->camera_count; i++)
        g_ptr_array_add(names, (void *)s->pose->cameras[i].camera.name);
    int index = s->wishes->camera ? scene_find_name(names, s->wishes->camera, "camera", error) : 0;
    *chosen = index != SCENE_NONE && names->len > 0 ? &s->pose->cameras[index] : NULL;
    return index != SCENE_NONE;
}

static bool is_lit(const scene_pose *pose) {
    for (int i = 0; i < pose->light_count; i++) {
        scene_light *light = &pose->lights[i].light;
        if (light->intensity > 0 && glm_vec3_max(light->color) > 0) return true;
    }
    return false;
}

/* Takes the scene's first sun off its node, or else makes one. */
static int free_sun(stage *s, bool lit) {
    for (int i = 0; lit && i < s->pose->light_count; i++) {
        if (s->pose->lights[i].light.type != SCENE_SUN) continue;
        scene_node *node = &s->scene->nodes[s->pose->lights[i].node];
        int light = node->light;
        node->light = SCENE_NONE;
        return light;
    }
    return scene_add_light(s->scene, &(scene_light){.name = "sun",
                                                    .type = SCENE_SUN,
                                                    .color = {1, 0.97f, 0.92f},
                                                    .intensity = SUN_LUX,
                                                    .size = SCENE_UNSIZED});
}

static void add_lights(stage *s, bool lit) {
    vec3 direction;
    if (s->wishes->sun)
        glm_vec3_copy((float *)s->wishes->sun, direction);
    else if (!lit)
        stage_sun_direction(s, direction);
    else
        return;
    int sun = free_sun(s, lit);
    stage_add_node(s, "sun", GLM_VEC3_ZERO, direction)->light = sun;
    if (s->wishes->sun || s->grid->kind != SURVEY_INTERIOR) return;

    scene_light lamp = {.name = "lamp",
                        .type = SCENE_POINT,
                        .color = {1, 0.85f, 0.65f},
                        .intensity = SUN_LUX / 2 * s->inside.room * s->inside.room,
                        .size = s->inside.room / 40};
    stage_add_node(s, "lamp", s->inside.lamp, direction)->light = scene_add_light(s->scene, &lamp);
}

/* A bulb is small beside the part of the scene that is its to light. */
static void size_lights(stage *s) {
    float share = s->diagonal / sqrtf((float)MAX(s->pose->light_count, 1));
    for (int i = 0; i < s->scene->light_count; i++) {
        scene_light *light = &s->scene->lights[i];
        if (light->size >= 0) continue;
        float reach = light->range > 0 ? fminf(2 * light->range, share) : share;
        light->size = light->type == SCENE_SUN ? SCENE_SUN_SIZE : reach / 200;
    }
}

/* Whoever placed both a camera and a light has composed the picture, so that gets a ground only if
 * it is of one mesh with no hint of a floor. */
static bool may_need_ground(const stage *s, bool composed) {
    const scene_instance *instances = s->pose->instances;
    int count = s->pose->instance_count;
    return count > 0 && (!composed || instances[0].node == instances[count - 1].node);
}

/* A ground must not hide the model from the file's camera, or stand on end in a Z-up picture. */
static bool suits_camera(const stage *s, const scene_posed_camera *camera) {
    bool inside = true;
    for (int i = 0; i < 3; i++)
        inside &= camera->position[i] > 0 && camera->position[i] < s->size[i];
    bool upright = fabsf(camera->view[4]) < 0.1f && camera->view[5] > 0.1f;
    return !inside && upright && camera->position[1] > s->ground_height;
}

static void add_ground(stage *s) {
    static const uint32_t INDICES[] = {0, 2, 1, 1, 2, 3};
    static const float NORMALS[] = {0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0};
    const float r = GROUND_REACH * s->diagonal;
    const float positions[] = {-r, 0, -r, r, 0, -r, -r, 0, r, r, 0, r};
    scene_model *scene = s->scene;
    scene_material material = scene_default_material();
    glm_vec3_copy((vec3){0.5f, 0.48f, 0.44f}, material.color);
    scene_primitive square = {.vertex_count = 4,
                              .index_count = 6,
                              .indices = scene_copy(scene, INDICES, 1, sizeof INDICES),
                              .positions = scene_copy(scene, positions, 1, sizeof positions),
                              .normals = scene_copy(scene, NORMALS, 1, sizeof NORMALS),
                              .material = scene_add_material(scene, &material)};
    scene_mesh mesh = {scene_add_primitive(scene, &square), .primitive_count = 1};
    vec3 middle = {s->size[0] / 2, s->ground_height, s->size[2] / 2};
    stage_add_node(s, "ground", middle, (vec3){0, 0, -1})->mesh = scene_add_mesh(scene, &mesh);
    scene->ground_node = scene->node_count - 1;
}

static void supply(stage *s, const scene_posed_camera *camera) {
    bool lit = is_lit(s->pose), composed = camera && lit;
    if (may_need_ground(s, composed) || !composed) s->grid = survey_create(s->pose, &s->bounds);
    if (!composed && s->grid->kind == SURVEY_INTERIOR) s->inside = survey_look_inside(s->grid);

    if (s->wishes->eye) {
        stage_look_from_eye(s);
    } else if (camera) {
        s->scene->camera_node = camera->node;
        glm_vec3_copy((vec3){camera->view[2], camera->view[6], camera->view[10]}, s->backward);
    } else {
        stage_frame(s);
    }
    add_lights(s, lit);
    size_lights(s);
    if (may_need_ground(s, composed) && s->grid->kind == SURVEY_MODEL &&
        (!composed || s->grid->floor_share < 0.05f) && (!camera || suits_camera(s, camera)))
        add_ground(s);
}

bool scene_stage(scene_model *scene, const scene_staging *staging, scene_error *error) {
    int clip = scene_find_clip(scene, staging->clip, error);
    if (staging->clip && clip == SCENE_NONE) return false;

    /* The pose is of a copy, whose counts stay as they are while the scene grows. */
    scene_model before = *scene;
    stage s = {.scene = scene,
               .wishes = staging,
               .pose = scene_pose_create(&before),
               .clip = clip,
               .aspect = staging->aspect > 0 ? staging->aspect : 16.0f / 9};
    const scene_posed_camera *camera;
    bool found = choose_camera(&s, &camera, error) && measure(&s, error);
    if (found) {
        if (camera && !staging->camera && !staging->eye && stage_sees_nothing(&s, camera)) {
            scene_add_warning(
                scene, "the first camera looks away from everything, so the scene is framed anew");
            camera = NULL;
        }
        supply(&s, camera);
    }
    g_free(s.grid);
    scene_pose_free(s.pose);
    return found;
}
