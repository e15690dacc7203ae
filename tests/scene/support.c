#include "support.h"

#include <glib/gstdio.h>

int enter_scratch(void **state) {
    *state = g_dir_make_tmp("gnomon-scene-XXXXXX", NULL);
    return *state ? g_chdir(*state) : -1;
}

static int remove_tree(const char *path) {
    g_autoptr(GDir) folder =
        g_file_test(path, G_FILE_TEST_IS_DIR) ? g_dir_open(path, 0, NULL) : NULL;
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        remove_tree(inner);
    }
    return g_remove(path);
}

int leave_scratch(void **state) {
    g_autofree char *path = *state;
    return g_chdir(FOLDER) || remove_tree(path);
}

void write_file(const char *path, const void *data, gssize size) {
    g_autofree char *folder = g_path_get_dirname(path);
    assert_int_equal(g_mkdir_with_parents(folder, 0700), 0);
    assert_true(
        g_file_set_contents_full(path, data, size, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
}

GString *read_sample(const char *name) {
    g_autofree char *path = g_build_filename(FOLDER, name, NULL), *bytes = NULL;
    gsize size = 0;
    assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    return g_string_new_len(bytes, (gssize)size);
}

const char *edited(const char *name, ...) {
    g_autoptr(GString) text = read_sample(name);
    va_list edits;
    va_start(edits, name);
    for (const char *from; (from = va_arg(edits, const char *));)
        if (g_string_replace(text, from, va_arg(edits, const char *), 1) == 0)
            fail_msg("%s has no %s", name, from);
    va_end(edits);
    const char *copy = strrchr(name, '/') + 1;
    write_file(copy, text->str, (gssize)text->len);
    return copy;
}

scene_model *load(const char *path) {
    scene_error error;
    scene_model *scene = scene_load(path, &error);
    if (!scene) fail_msg("%s", error.text);
    return scene;
}

scene_pose *load_posed(const char *path, const char *clip, double seconds) {
    scene_model *scene = load(path);
    scene_error error;
    int index = clip ? scene_find_clip(scene, clip, &error) : SCENE_NONE;
    assert_true(!clip || index != SCENE_NONE);
    scene_pose *pose = scene_pose_create(scene);
    scene_pose_update(pose, index, seconds, (double[3]){0});
    return pose;
}

void close_pose(scene_pose *pose) {
    scene_model *scene = (scene_model *)pose->scene;
    scene_pose_free(pose);
    scene_free(scene);
}

void assert_refused(const char *path, const char *cause) {
    scene_error error;
    if (scene_load(path, &error)) fail_msg("%s loaded, in place of: %s", path, cause);
    if (!g_str_has_prefix(error.text, path) || !strstr(error.text, cause) ||
        strchr(error.text, '\n'))
        fail_msg("\"%s\" does not say \"%s\"", error.text, cause);
}

void assert_warned(const scene_model *scene, const char *words) {
    for (int i = 0; i < scene->warning_count; i++)
        if (strstr(scene->warnings[i], words)) return;
    fail_msg("no warning says \"%s\"", words);
}

void assert_near(const float *found, const double *wanted, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!(fabs(found[i] - wanted[i]) < 1e-4))
            fail_msg("number %zu is %g, not %g", i, found[i], wanted[i]);
}

void assert_corners(const scene_pose *pose, int instance, const double *wanted, size_t count) {
    assert_in_range(instance, 0, pose->instance_count - 1);
    const scene_primitive *primitive =
        &pose->scene->primitives[pose->instances[instance].primitive];
    assert_int_equal(3 * primitive->index_count, count);
    g_autofree float *positions = g_new(float, 3 * primitive->vertex_count);
    scene_pose_vertices(pose, instance, positions, NULL);
    for (size_t i = 0; i < count / 3; i++)
        assert_near(positions + 3 * primitive->indices[i], wanted + 3 * i, 3);
}
