/* Cameras, and the lights of KHR_lights_punctual. */
#include "gltf.h"

#include <math.h>

static scene_camera read_camera(gltf *g, const cJSON *json) {
    static const char *const TYPES[] = {"perspective", "orthographic", NULL};
    int type = gltf_choice(g, json, "type", TYPES);
    const cJSON *lens = gltf_require(g, json, TYPES[type]);
    scene_camera camera = {.name = gltf_name(g, json),
                           .orthographic = type == 1,
                           .yfov = gltf_float(g, lens, "yfov", 0),
                           .half_height = fabsf(gltf_float(g, lens, "ymag", 0)),
                           .znear = gltf_float(g, lens, "znear", 0),
                           .zfar = gltf_float(g, lens, "zfar", 0)};
    const char *fault = reader_camera_fault(&camera);
    if (fault) gltf_fail(g, lens, "%s", fault);
    return camera;
}

void gltf_read_cameras(gltf *g) {
    gltf_table cameras = gltf_list(g, g->root, "cameras");
    for (int i = 0; i < cameras.count; i++) {
        scene_camera camera = read_camera(g, cameras.items[i]);
        scene_add_camera(g->scene, &camera);
    }
}

static float read_amount(gltf *g, const cJSON *object, const char *key, float fallback) {
    float amount = gltf_float(g, object, key, fallback);
    const cJSON *item = gltf_member(object, key);
    if (item && amount < 0) gltf_fail(g, item, "is negative");
    return amount;
}

/* glTF's lights have no size, so it comes from their extras, which may hold anything at all. */
static float read_size(gltf *g, const cJSON *json, scene_light_type type) {
    const cJSON *extras = gltf_member(json, "extras");
    const char *key = type == SCENE_SUN ? "angular_diameter" : "radius";
    if (!gltf_member(extras, key)) return SCENE_UNSIZED;
    float size = read_amount(g, extras, key, 0);
    if (type != SCENE_SUN) return size;
    if (size > 114) gltf_fail(g, gltf_member(extras, key), "is past the limit of 114 degrees");
    return size * (float)(G_PI / 360);
}

static scene_light read_light(gltf *g, const cJSON *json) {
    static const char *const TYPES[] = {"directional", "spot", "point", NULL};
    gltf_require(g, json, "type");
    scene_light light = {.name = gltf_name(g, json),
                         .type = (scene_light_type)gltf_choice(g, json, "type", TYPES),
                         .color = {1, 1, 1},
                         .intensity = read_amount(g, json, "intensity", 1)};
    gltf_vector(g, json, "color", light.color, 3);
    for (int i = 0; i < 3; i++) light.color[i] = MAX(light.color[i], 0);
    light.size = read_size(g, json, light.type);
    if (light.type != SCENE_SUN) light.range = read_amount(g, json, "range", 0);
    if (light.type == SCENE_SPOT) {
        const cJSON *spot = gltf_object(g, json, "spot");
        light.cone = fminf(read_amount(g, spot, "outerConeAngle", (float)G_PI_4), (float)G_PI);
        light.inner_cone = fminf(read_amount(g, spot, "innerConeAngle", 0), light.cone);
        if (light.cone == 0) gltf_fail(g, spot, "has an outerConeAngle of 0");
    }
    return light;
}

void gltf_read_lights(gltf *g) {
    gltf_table lights = gltf_list(g, gltf_extension(g, g->root, "KHR_lights_punctual"), "lights");
    for (int i = 0; i < lights.count; i++) {
        scene_light light = read_light(g, lights.items[i]);
        scene_add_light(g->scene, &light);
    }
}
