/* The scene's memory, and adding things to it. */
#include "handover.h"

#include <glib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

/* The start of a shared mapping. */
typedef struct shared_memory {
    size_t size, used;
    scene_model scene; /* as handed over */
} shared_memory;

struct scene_memory {
    GPtrArray *blocks;
    shared_memory *shared; /* or NULL */
    bool sharing;          /* scene_alloc takes from shared */
};

/* Does something to each of the scene's own arrays and its count. */
#define EACH_ARRAY(DO)                                                                             \
    DO(images, image_count)                                                                        \
    DO(materials, material_count)                                                                  \
    DO(primitives, primitive_count)                                                                \
    DO(meshes, mesh_count)                                                                         \
    DO(nodes, node_count)                                                                          \
    DO(skins, skin_count)                                                                          \
    DO(cameras, camera_count)                                                                      \
    DO(lights, light_count)                                                                        \
    DO(clips, clip_count)                                                                          \
    DO(warnings, warning_count)

scene_model *scene_create(void) {
    scene_model *scene = g_new0(scene_model, 1);
    scene->camera_node = scene->ground_node = SCENE_NONE;
    scene->memory = g_new0(struct scene_memory, 1);
    scene->memory->blocks = g_ptr_array_new_with_free_func(g_free);
    return scene;
}

void scene_free(scene_model *scene) {
    if (!scene) return;
#define FREE(array, count) g_free(scene->array);
    EACH_ARRAY(FREE)
    if (scene->memory->shared) munmap(scene->memory->shared, scene->memory->shared->size);
    g_ptr_array_unref(scene->memory->blocks);
    g_free(scene->memory);
    g_free(scene);
}

static size_t round_up(size_t size, size_t multiple) {
    return (size + multiple - 1) / multiple * multiple;
}

static void *alloc_shared(shared_memory *shared, size_t count, size_t size) {
    size_t start = round_up(shared->used, _Alignof(max_align_t));
    if (size > 0 && count > (shared->size - start) / size) g_error("the scene is too large");
    shared->used = start + count * size;
    return (char *)shared + start;
}

void *scene_alloc(scene_model *scene, size_t count, size_t size) {
    if (scene->memory->sharing) return alloc_shared(scene->memory->shared, count, size);
    void *block = g_malloc0_n(MAX(count, 1), size);
    g_ptr_array_add(scene->memory->blocks, block);
    return block;
}

void *scene_copy(scene_model *scene, const void *data, size_t count, size_t size) {
    void *block = scene_alloc(scene, count, size);
    return count ? memcpy(block, data, count * size) : block;
}

bool scene_share_memory(scene_model *scene, size_t size) {
    struct rlimit space; /* under ulimit -v, leave the most of it to the reader and to GL */
    if (getrlimit(RLIMIT_AS, &space) == 0) size = MIN(size, space.rlim_cur / 4);
    shared_memory *shared =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (shared == MAP_FAILED) return false;
    *shared = (shared_memory){.size = size, .used = sizeof *shared};
    scene->memory->shared = shared;
    scene->memory->sharing = true;
    return true;
}

void scene_hand_over(scene_model *scene) {
    scene_model *copy = &scene->memory->shared->scene;
    *copy = *scene;
#define SHARE(array, count)                                                                        \
    copy->array = scene_copy(scene, scene->array, (size_t)scene->count, sizeof *scene->array);
    EACH_ARRAY(SHARE)
}

/* With the room that append expects. */
static void *copy_array(const void *array, int count, size_t size) {
    void *copy = g_malloc_n((size_t)1 << g_bit_storage((gulong)count), size);
    return memcpy(copy, array, (size_t)count * size);
}

void scene_take_over(scene_model *scene) {
    shared_memory *shared = scene->memory->shared;
    *scene = shared->scene;
#define OWN(array, count)                                                                          \
    scene->array = copy_array(scene->array, scene->count, sizeof *scene->array);
    EACH_ARRAY(OWN)
    size_t kept = round_up(shared->used, (size_t)sysconf(_SC_PAGESIZE));
    munmap((char *)shared + kept, shared->size - kept);
    shared->size = kept;
    scene->memory->sharing = false;
}

scene_material scene_default_material(void) {
    return (scene_material){.color = {1, 1, 1, 1},
                            .color_texture.image = SCENE_NONE,
                            .filter_texture.image = SCENE_NONE,
                            .emissive_texture.image = SCENE_NONE,
                            .alpha_cutoff = 0.5f,
                            .roughness = 1};
}

scene_node scene_default_node(void) {
    return (scene_node){.name = "",
                        .parent = SCENE_NONE,
                        .rotation = {0, 0, 0, 1},
                        .scale = {1, 1, 1},
                        .mesh = SCENE_NONE,
                        .skin = SCENE_NONE,
                        .camera = SCENE_NONE,
                        .light = SCENE_NONE};
}

/* An array's capacity is its count rounded up to a power of two. */
static void *append(void *array, int *count, const void *item, size_t size) {
    size_t used = (size_t)(*count)++;
    void *kept = g_alloca(size); /* item may lie in the array */
    memcpy(kept, item, size);
    if ((used & (used - 1)) == 0) array = g_realloc_n(array, MAX(2 * used, 1), size);
    memcpy((char *)array + used * size, kept, size);
    return array;
}

#define APPEND(array, count, item)                                                                 \
    ((array) = append(array, &(count), item, sizeof *(array)), (count)-1)

static void ensure_name(const char **name) {
    if (!*name) *name = "";
}

int scene_add_image(scene_model *scene, const scene_image *image) {
    return APPEND(scene->images, scene->image_count, image);
}

int scene_add_material(scene_model *scene, const scene_material *material) {
    return APPEND(scene->materials, scene->material_count, material);
}

int scene_add_primitive(scene_model *scene, const scene_primitive *primitive) {
    return APPEND(scene->primitives, scene->primitive_count, primitive);
}

int scene_add_mesh(scene_model *scene, const scene_mesh *mesh) {
    return APPEND(scene->meshes, scene->mesh_count, mesh);
}

int scene_add_skin(scene_model *scene, const scene_skin *skin) {
    return APPEND(scene->skins, scene->skin_count, skin);
}

int scene_add_node(scene_model *scene, const scene_node *node) {
    int index = APPEND(scene->nodes, scene->node_count, node);
    ensure_name(&scene->nodes[index].name);
    return index;
}

int scene_add_camera(scene_model *scene, const scene_camera *camera) {
    int index = APPEND(scene->cameras, scene->camera_count, camera);
    ensure_name(&scene->cameras[index].name);
    return index;
}

int scene_add_light(scene_model *scene, const scene_light *light) {
    int index = APPEND(scene->lights, scene->light_count, light);
    ensure_name(&scene->lights[index].name);
    return index;
}

int scene_add_clip(scene_model *scene, const scene_clip *clip) {
    int index = APPEND(scene->clips, scene->clip_count, clip);
    ensure_name(&scene->clips[index].name);
    return index;
}

int scene_add_warning(scene_model *scene, const char *line) {
    return APPEND(scene->warnings, scene->warning_count, &line);
}
