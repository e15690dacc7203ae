/* Fuzzes the glTF reader in this process, then stages and poses whatever it accepts. */
#include "scene/reader.h"

#include <stdlib.h>

static void play(const scene_model *scene) {
    scene_pose *pose = scene_pose_create(scene);
    for (int clip = 0; clip < MIN(scene->clip_count, 8); clip++) {
        scene_pose_update(pose, clip, scene->clips[clip].duration * 0.7, NULL);
        for (int i = 0; i < MIN(pose->instance_count, 16); i++) {
            size_t floats =
                3 * (size_t)scene->primitives[pose->instances[i].primitive].vertex_count;
            g_autofree float *vertices = g_new(float, 2 * floats);
            scene_pose_vertices(pose, i, vertices, vertices + floats);
        }
    }
    if (!pose->camera || pose->light_count == 0) abort();
    scene_pose_free(pose);
}

/* What scene.h promises a renderer. */
static void check_primitive(const scene_model *scene, const scene_primitive *primitive) {
    if (primitive->index_count < 3 || primitive->index_count % 3 != 0) abort();
    if (primitive->material < 0 || primitive->material >= scene->material_count) abort();
    for (int i = 0; i < primitive->index_count; i++)
        if (primitive->indices[i] >= (uint32_t)primitive->vertex_count) abort();
    const float *arrays[] = {primitive->positions, primitive->normals, primitive->uvs,
                             primitive->colors, primitive->weights};
    const size_t widths[] = {3, 3, 2, 4, 4};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        if (arrays[i] && !reader_all_finite(arrays[i], widths[i] * (size_t)primitive->vertex_count))
            abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    scene_error error = {""};
    scene_reader reader = {.scene = scene_create(), .error = &error, .max_texels = 1 << 20};
    reader_start(&reader, (reader_bytes){data, size});
    bool read = reader_run(&reader, gltf_read, (reader_bytes){data, size});
    reader_finish(&reader);
    for (int i = 0; read && i < reader.scene->primitive_count; i++)
        check_primitive(reader.scene, &reader.scene->primitives[i]);
    if (read && scene_stage(reader.scene, &(scene_staging){0}, &error)) {
        play(reader.scene);
    } else if (!*error.text || strchr(error.text, '\n') || !g_utf8_validate(error.text, -1, NULL)) {
        abort();
    }
    scene_free(reader.scene);
    return 0;
}
