// The scene on show: opening, reloading and posing it.
#include "viewer.h"

#include <sys/stat.h>

static file_stamp stamp_of(const char *path) {
    struct stat status;
    if (!path || stat(path, &status) != 0) return (file_stamp){0};
    return (file_stamp){status.st_mtim.tv_sec, status.st_mtim.tv_nsec, status.st_size};
}

static bool same_stamp(file_stamp a, file_stamp b) {
    return a.seconds == b.seconds && a.nanoseconds == b.nanoseconds && a.size == b.size;
}

// The options that name parts of a scene are for the file that they came with.
static cli_options options_for(const viewer *v, const char *path) {
    cli_options options = v->options;
    if (g_strcmp0(path, options.scene_path) != 0) {
        options.animation = options.camera = NULL;
        options.has_eye = options.has_target = options.has_sun = false;
        options.settings.only_light = 0;
    }
    options.scene_path = path;
    return options;
}

// A reloaded file is seen from the same place, in the same clip.
static void keep_place(viewer *v, cli_scene *next) {
    for (int axis = 0; axis < 3; axis++)
        v->camera.eye[axis] += (float)(v->scene.pose->origin[axis] - next->pose->origin[axis]);
    if (v->scene.line.clip < next->model->clip_count && v->scene.line.clip != SCENE_NONE)
        next->line.clip = v->scene.line.clip;
}

static void set_title(const viewer *v) {
    g_autofree char *name = g_filename_display_basename(v->path ? v->path : "chapel");
    g_autofree char *title = g_strconcat(name, " - gnomon", NULL);
    glfwSetWindowTitle(v->window, title);
}

bool document_open(viewer *v, const char *path, scene_error *error) {
    const cli_options options = options_for(v, path);
    const file_stamp stamp = stamp_of(path);
    const bool reloading = v->renderer && g_strcmp0(path, v->path) == 0;
    cli_scene next;
    if (reloading) v->loaded = stamp; // even if it is broken, so that it is tried once
    if (!cli_scene_open(&next, &options, error)) return false;
    renderer *r = renderer_create(next.pose, options.quality, error);
    if (!r) {
        cli_scene_close(&next);
        return false;
    }

    char *own_path = g_strdup(path);
    if (reloading)
        keep_place(v, &next);
    else
        v->camera = (user_camera){.flying = v->camera.flying};
    document_close(v);
    v->path = own_path;
    v->loaded = v->seen = stamp;
    v->scene = next;
    v->renderer = r;
    v->options.settings.only_light = options.settings.only_light;
    v->edits = g_new0(light_edit, (size_t)next.pose->light_count);
    v->shown.lights = g_new0(scene_posed_light, (size_t)next.pose->light_count);
    v->scene_camera = (int)(next.pose->camera - next.pose->cameras);
    v->light = MAX(options.settings.only_light - 1, 0);
    set_title(v);
    document_pose(v);
    viewer_changed(v);
    return true;
}

void document_close(viewer *v) {
    if (!v->renderer) return;
    truth_free(&v->truth);
    g_clear_pointer(&v->renderer, renderer_free);
    cli_scene_close(&v->scene);
    g_clear_pointer(&v->path, g_free);
    g_clear_pointer(&v->edits, g_free);
    g_clear_pointer(&v->shown.lights, g_free);
}

void document_load(viewer *v, const char *path) {
    scene_error error;
    if (document_open(v, path, &error))
        viewer_notice(v, "loaded %s", v->path);
    else
        viewer_notice(v, "kept the old scene: %s", error.text);
}

void document_watch(viewer *v) {
    if (v->dropped) document_load(v, v->dropped);
    g_clear_pointer(&v->dropped, g_free);
    const file_stamp stamp = stamp_of(v->path);
    const bool rested = same_stamp(stamp, v->seen);
    v->seen = stamp;
    if (rested && !same_stamp(stamp, v->loaded)) document_load(v, v->path);
}

void document_set_quality(viewer *v, gn_quality quality) {
    scene_error error;
    renderer *r = renderer_create(v->scene.pose, quality, &error);
    if (!r) {
        viewer_notice(v, "%s", error.text);
        return;
    }
    renderer_free(v->renderer);
    v->renderer = r;
    v->options.quality = quality;
}

double document_duration(const viewer *v) {
    return cli_clip_duration(&v->scene);
}

void document_pose(viewer *v) {
    scene_pose *pose = v->scene.pose;
    scene_posed_light *lights = v->shown.lights;
    scene_pose_update(pose, v->scene.line.clip, v->time, NULL);
    for (int i = 0; i < pose->light_count; i++) {
        const light_edit *edit = &v->edits[i];
        lights[i] = edit->moved ? edit->light : pose->lights[i];
        lights[i].light.size = (edit->resized ? &edit->light : &pose->lights[i])->light.size;
    }
    v->shown_camera = pose->cameras[v->scene_camera];
    if (v->camera.in_use) camera_apply(&v->camera, &v->shown_camera);
    v->shown = *pose;
    v->shown.lights = lights;
    v->shown.camera = &v->shown_camera;
}
