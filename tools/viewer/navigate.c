// Moves the camera and the lights as the user asks.
#include "viewer.h"

static const float RADIANS_A_UNIT = 0.005f; // of the mouse's travel
static const float MAX_PITCH = 1.57f, MIN_SUN_ELEVATION = 0.02f;

// Yaw 0 is towards -Z, and turns to +X.
static void direction_of(float yaw, float pitch, vec3 way) {
    glm_vec3_copy((vec3){sinf(yaw) * cosf(pitch), sinf(pitch), -cosf(yaw) * cosf(pitch)}, way);
}

static void camera_axis(const viewer *v, int axis, vec3 way) {
    for (int i = 0; i < 3; i++) way[i] = v->shown_camera.view[i * 4 + axis];
}

static float distance_to_instance(const scene_pose *pose, int instance, vec3 from, vec3 way) {
    const scene_primitive *p = &pose->scene->primitives[pose->instances[instance].primitive];
    g_autofree vec3 *points = g_new(vec3, (size_t)p->vertex_count);
    float nearest = INFINITY, distance = 0;
    scene_pose_vertices(pose, instance, (float *)points, NULL);
    for (const uint32_t *corner = p->indices; corner < p->indices + p->index_count; corner += 3)
        if (glm_ray_triangle(from, way, points[corner[0]], points[corner[1]], points[corner[2]],
                             &distance))
            nearest = fminf(nearest, distance);
    return nearest;
}

// To the surface in the middle of the view, or else to the middle of the scene.
static float focus_distance(viewer *v) {
    float *eye = v->shown_camera.position, nearest = INFINITY;
    if (v->camera.distance > 0) return v->camera.distance;
    vec3 ahead, middle;
    camera_axis(v, 2, ahead);
    glm_vec3_negate(ahead);
    for (int i = 0; i < v->shown.instance_count; i++)
        nearest = fminf(nearest, distance_to_instance(&v->shown, i, eye, ahead));
    if (isinf(nearest)) {
        const scene_bounds box = scene_pose_bounds(&v->shown);
        for (int i = 0; i < 3; i++)
            middle[i] = (float)((box.min[i] + box.max[i]) / 2 - v->shown.origin[i]);
        nearest = glm_vec3_distance(eye, middle);
    }
    v->camera.distance = fmaxf(nearest, fmaxf(v->shown_camera.camera.znear, 1e-6f));
    return v->camera.distance;
}

// Starts from the view on show.
static user_camera *take_camera(viewer *v) {
    user_camera *camera = &v->camera;
    viewer_changed(v);
    if (camera->in_use) return camera;
    vec3 right, back;
    camera_axis(v, 0, right);
    camera_axis(v, 2, back);
    focus_distance(v);
    camera->in_use = true;
    camera->lens = v->shown_camera.camera;
    camera->yaw = atan2f(right[2], right[0]);
    camera->pitch = glm_clamp(asinf(glm_clamp(-back[1], -1, 1)), -MAX_PITCH, MAX_PITCH);
    glm_vec3_copy(v->shown_camera.position, camera->eye);
    glm_vec3_copy(camera->eye, camera->first_eye);
    return camera;
}

void camera_apply(const user_camera *camera, scene_posed_camera *posed) {
    user_camera c = *camera;
    vec3 ahead;
    direction_of(c.yaw, c.pitch, ahead);
    mat4 turn;
    glm_look(GLM_VEC3_ZERO, ahead, GLM_YUP, turn);
    glm_translate(turn, (vec3){-c.eye[0], -c.eye[1], -c.eye[2]});
    memcpy(posed->view, turn, sizeof turn);
    glm_vec3_copy(c.eye, posed->position);
    posed->camera = c.lens;
    posed->camera.znear = fminf(c.lens.znear, c.distance / 20);
    if (c.lens.zfar > 0) posed->camera.zfar += glm_vec3_distance(c.eye, c.first_eye);
}

static void move_ahead(user_camera *camera, float distance) {
    vec3 ahead;
    direction_of(camera->yaw, camera->pitch, ahead);
    glm_vec3_muladds(ahead, distance, camera->eye);
}

void camera_turn(viewer *v, const vec2 moved) {
    user_camera *camera = take_camera(v);
    const float radius = camera->flying ? 0 : camera->distance, rate = RADIANS_A_UNIT / v->scale;
    move_ahead(camera, radius);
    camera->yaw += moved[0] * rate;
    camera->pitch = glm_clamp(camera->pitch - moved[1] * rate, -MAX_PITCH, MAX_PITCH);
    move_ahead(camera, -radius);
}

// Moves a point at that depth so that its picture follows the mouse.
static void slide(const viewer *v, vec3 point, float depth, float right, float down) {
    const scene_camera *lens = &v->shown_camera.camera;
    const float half = lens->orthographic ? lens->half_height : depth * tanf(lens->yfov / 2);
    const float pixel = 2 * half / (float)v->options.settings.height;
    vec3 axis;
    camera_axis(v, 0, axis);
    glm_vec3_muladds(axis, right * pixel, point);
    camera_axis(v, 1, axis);
    glm_vec3_muladds(axis, -down * pixel, point);
}

void camera_pan(viewer *v, const vec2 moved) {
    user_camera *camera = take_camera(v);
    slide(v, camera->eye, camera->distance, -moved[0], -moved[1]);
}

void camera_zoom(viewer *v, float notches) {
    user_camera *camera = take_camera(v);
    const float factor = powf(0.88f, notches), distance = camera->distance * factor;
    if (camera->lens.orthographic) {
        camera->lens.half_height = glm_clamp(camera->lens.half_height * factor, 1e-6f, 1e9f);
    } else if (distance > 1e-6f && distance < 1e9f) {
        move_ahead(camera, camera->distance - distance);
        camera->distance = distance;
    }
}

void camera_fly(viewer *v, vec3 way) {
    user_camera *camera = take_camera(v);
    vec3 right;
    camera_axis(v, 0, right);
    glm_vec3_scale(way, camera->distance / 2, way);
    glm_vec3_muladds(right, way[0], camera->eye);
    camera->eye[1] += way[1];
    move_ahead(camera, way[2]);
}

static void to_view(const viewer *v, vec3 point, vec3 seen) {
    glm_mat4_mulv3((vec4 *)v->shown_camera.view, point, 1, seen);
}

void light_drag(viewer *v, const vec2 moved) {
    light_edit *edit = &v->edits[v->light];
    scene_posed_light *light = &edit->light;
    *light = v->shown.lights[v->light];
    if (light->light.type == SCENE_SUN) {
        const float *way = light->direction, rate = RADIANS_A_UNIT / v->scale;
        const float elevation = asinf(glm_clamp(-way[1], -1, 1)) - moved[1] * rate;
        direction_of(atan2f(-way[0], way[2]) + moved[0] * rate,
                     glm_clamp(elevation, MIN_SUN_ELEVATION, MAX_PITCH), light->direction);
        glm_vec3_negate(light->direction);
    } else {
        vec3 seen;
        to_view(v, light->position, seen);
        slide(v, light->position, fabsf(seen[2]), moved[0], moved[1]);
    }
    edit->moved = true;
    v->shown.lights[v->light] = *light;
    viewer_changed(v);
}

// Sizes step by a constant factor, and down to none.
void light_resize(viewer *v, int steps) {
    scene_light *light = &v->shown.lights[v->light].light;
    const float unit = light->type == SCENE_SUN ? 1 : focus_distance(v), least = unit / 1000;
    const float size =
        light->size > 0 ? light->size * powf(1.5f, (float)steps) : least * (float)steps;
    light->size = size < least ? 0 : fminf(size, unit / 3);
    v->edits[v->light].light.light.size = light->size;
    v->edits[v->light].resized = true;
    viewer_changed(v);
}

// A sun's handle is on a circle about the middle of the window, on the side that it shines from.
bool light_handle(viewer *v, vec2 pixel) {
    scene_posed_light *light = &v->shown.lights[v->light];
    const float width = (float)v->options.settings.width,
                height = (float)v->options.settings.height;
    vec4 clip = {0, 0, 0, 1};
    if (light->light.type == SCENE_SUN) {
        glm_mat4_mulv3((vec4 *)v->shown_camera.view, light->direction, 0, clip);
        clip[0] *= -0.8f * height / width;
        clip[1] *= -0.8f;
    } else {
        float projection[16];
        scene_camera_projection(&v->shown_camera.camera, width / height, projection);
        to_view(v, light->position, clip);
        glm_mat4_mulv((vec4 *)projection, clip, clip);
    }
    pixel[0] = (1 + clip[0] / clip[3]) * width / 2;
    pixel[1] = (1 - clip[1] / clip[3]) * height / 2;
    return clip[3] > 0;
}
