// The settings that a key or a click steps through, and how each reads.
#include "viewer.h"

static int cycle(int value, int step, int count) {
    return (value + step + count) % count;
}

static int count_of(const char *const *names) {
    return (int)g_strv_length((char **)names);
}

static void append_name(GString *value, const char *name, int index) {
    if (name[0])
        g_string_append(value, name);
    else
        g_string_append_printf(value, "%d", index);
}

static void change_technique(viewer *v, int step) {
    gn_technique *technique = &v->options.settings.technique;
    *technique = (gn_technique)cycle((int)*technique, step, count_of(render_technique_names));
}

static void describe_technique(const viewer *v, GString *value) {
    g_string_append(value, render_technique_names[v->options.settings.technique]);
}

const char *split_name(int split) {
    if (split == SPLIT_OFF) return "off";
    return split == SPLIT_TRUTH ? "ray-traced" : render_technique_names[split];
}

// The truth comes first, then the techniques.
static void change_split(viewer *v, int step) {
    v->split = cycle(v->split - SPLIT_OFF, -step, SPLIT_TRUTH - SPLIT_OFF + 1) + SPLIT_OFF;
    if (v->split == SPLIT_TRUTH) v->playing = false;
}

static void describe_split(const viewer *v, GString *value) {
    g_string_append(value, split_name(v->split));
}

static void change_quality(viewer *v, int step) {
    document_set_quality(
        v, (gn_quality)cycle((int)v->options.quality, -step, count_of(render_quality_names)));
}

static void describe_quality(const viewer *v, GString *value) {
    g_string_append(value, render_quality_names[v->options.quality]);
}

static void change_pass(viewer *v, int step) {
    render_pass *pass = &v->options.settings.pass;
    *pass = (render_pass)cycle((int)*pass, step, count_of(render_pass_names));
}

static void describe_pass(const viewer *v, GString *value) {
    const render_pass pass = v->split == SPLIT_TRUTH ? RENDER_SHADOW : v->options.settings.pass;
    g_string_append(value, render_pass_names[pass]);
}

static void change_path(viewer *v, int step) {
    render_path *path = &v->options.settings.path;
    *path = (render_path)cycle((int)*path, step, count_of(render_path_names));
}

static void describe_path(const viewer *v, GString *value) {
    g_string_append(value, render_path_names[v->options.settings.path]);
}

static void change_samples(viewer *v, int step) {
    v->options.settings.supersample = cycle(v->options.settings.supersample - 1, step, 3) + 1;
}

static void describe_samples(const viewer *v, GString *value) {
    const int side = v->options.settings.supersample;
    if (side > 1)
        g_string_append_printf(value, "%d x %d", side, side);
    else
        g_string_append(value, "off");
}

static void change_light(viewer *v, int step) {
    v->light = cycle(v->light, step, v->shown.light_count);
}

static void describe_light(const viewer *v, GString *value) {
    append_name(value, v->shown.lights[v->light].light.name, v->light);
}

static void describe_size(const viewer *v, GString *value) {
    const scene_light *light = &v->shown.lights[v->light].light;
    if (light->type == SCENE_SUN)
        g_string_append_printf(value, "%.2f°", glm_deg(2 * light->size));
    else
        g_string_append_printf(value, "radius %.3g", light->size);
}

static void change_playing(viewer *v, int step) {
    (void)step;
    v->playing = !v->playing;
}

static void describe_playing(const viewer *v, GString *value) {
    g_string_append_printf(value, "%.2f s%s", v->time, v->playing ? "" : ", paused");
}

static void change_clip(viewer *v, int step) {
    if (v->scene.line.clip == SCENE_NONE) return;
    v->scene.line.clip = cycle(v->scene.line.clip, step, v->scene.model->clip_count);
    v->time = 0;
    viewer_changed(v);
}

static void describe_clip(const viewer *v, GString *value) {
    const int clip = v->scene.line.clip;
    append_name(value, clip == SCENE_NONE ? "none" : v->scene.model->clips[clip].name, clip);
}

// After the user has moved, the first press goes back to the same camera.
static void change_camera(viewer *v, int step) {
    if (!v->camera.in_use) v->scene_camera = cycle(v->scene_camera, step, v->shown.camera_count);
    v->camera = (user_camera){.flying = v->camera.flying};
    viewer_changed(v);
}

static void describe_camera(const viewer *v, GString *value) {
    append_name(value, v->camera.in_use ? "yours" : v->shown_camera.camera.name, v->scene_camera);
}

static void change_flying(viewer *v, int step) {
    (void)step;
    v->camera.flying = !v->camera.flying;
}

static void describe_flying(const viewer *v, GString *value) {
    g_string_append(value, v->camera.flying ? "fly" : "orbit");
}

static void take_screenshot(viewer *v, int step) {
    (void)step;
    v->screenshot_wanted = true;
}

static void toggle_overlay(viewer *v, int step) {
    (void)step;
    v->overlay_hidden = !v->overlay_hidden;
}

const control controls[] = {{GLFW_KEY_T, "T", "technique", change_technique, describe_technique},
                            {GLFW_KEY_V, "V", "versus", change_split, describe_split},
                            {GLFW_KEY_U, "U", "quality", change_quality, describe_quality},
                            {GLFW_KEY_P, "P", "pass", change_pass, describe_pass},
                            {GLFW_KEY_M, "M", "path", change_path, describe_path},
                            {GLFW_KEY_X, "X", "anti-alias", change_samples, describe_samples},
                            {GLFW_KEY_L, "L", "light", change_light, describe_light},
                            {GLFW_KEY_K, "K", "its size", light_resize, describe_size},
                            {GLFW_KEY_SPACE, "Space", "play", change_playing, describe_playing},
                            {GLFW_KEY_N, "N", "animation", change_clip, describe_clip},
                            {GLFW_KEY_C, "C", "camera", change_camera, describe_camera},
                            {GLFW_KEY_F, "F", "turning", change_flying, describe_flying},
                            {GLFW_KEY_F12, "F12", "screenshot", take_screenshot, NULL},
                            {GLFW_KEY_H, "H", "hide this", toggle_overlay, NULL}};
const int control_count = G_N_ELEMENTS(controls);
