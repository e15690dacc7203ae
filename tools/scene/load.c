/* Chooses a reader for a file. */
#include "reader.h"

#include <string.h>

/* A signature outranks the name. */
static reader_format *format_of(const char *path, reader_bytes file) {
    static const struct {
        const char *extension, *signature;
        reader_format *read;
    } FORMATS[] = {{".glb", "glTF", gltf_read},
                   {".gltf", "{", gltf_read},
                   {".fbx", "Kaydara FBX Binary", import_fbx},
                   {".obj", NULL, import_obj}};
    const char *extension = strrchr(path, '.');
    reader_format *named = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
        if (FORMATS[i].signature && reader_starts_with(file, FORMATS[i].signature))
            return FORMATS[i].read;
        if (extension && g_ascii_strcasecmp(extension, FORMATS[i].extension) == 0)
            named = FORMATS[i].read;
    }
    return named;
}

static scene_model *read_scene(const char *path, reader_bytes file, scene_error *error) {
    reader_format *format = format_of(path, file);
    if (reader_starts_with(file, "version https://git-lfs"))
        scene_fail(error, "it is a Git LFS pointer; run \"git lfs pull\" to get the file");
    else if (!format)
        scene_fail(error, "it is not a .gltf, .glb, .fbx or .obj file");
    else
        return reader_run_isolated(path, format, file, error);
    return NULL;
}

scene_model *scene_load(const char *path, scene_error *error) {
    const char *cause = NULL;
    reader_bytes bytes;
    g_autoptr(GMappedFile) file = reader_map(path, &bytes, &cause);
    scene_model *scene = file ? read_scene(path, bytes, error) : NULL;
    if (!scene) scene_fail(error, "%s: %s", path, file ? error->text : cause);
    return scene;
}
