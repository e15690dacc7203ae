/* Chooses a reader for a file. */
#include "reader.h"
#include "text.h"

scene_model *scene_load(const char *path, scene_error *error) {
    const char *cause;
    reader_bytes file = reader_read_path(path, &cause);
    if (!file.data) {
        scene_set_error(error, "%s: %s", path, cause);
        return NULL;
    }
    scene_reader reader = {
        .scene = scene_create(), .path = path, .error = error, .texels_left = SCENE_MAX_TEXELS};
    if (!reader_run(&reader, gltf_read, file)) {
        scene_set_error(error, "%s: %s", path, error->text);
        g_clear_pointer(&reader.scene, scene_free);
    }
    g_free((void *)file.data);
    return reader.scene;
}
