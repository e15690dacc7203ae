/* Shares a picture's tiles among the cores. */
#include "reference.h"
#include "tile.h"

#include <glib.h>

typedef struct job {
    tile_picture picture;
    int tiles_across;
    GAsyncQueue *finished;
} job;

/* ticket is the tile's number plus 1, since a pool takes no NULL. */
static void trace_tile(void *ticket, void *shared) {
    job *work = shared;
    int tile = GPOINTER_TO_INT(ticket) - 1;
    tile_trace(&work->picture, tile % work->tiles_across * TILE_SIZE,
               tile / work->tiles_across * TILE_SIZE);
    g_async_queue_push(work->finished, ticket);
}

uint8_t *reference_trace(const scene_pose *pose, int width, int height, reference_progress progress,
                         void *user, scene_error *error) {
    rays_scene *scene = rays_create(pose, error);
    if (!scene) return NULL;
    job work = {{pose, scene, width, height, g_malloc_n((size_t)width * (size_t)height, 4)},
                (width + TILE_SIZE - 1) / TILE_SIZE,
                g_async_queue_new()};
    int tiles = work.tiles_across * ((height + TILE_SIZE - 1) / TILE_SIZE);
    GThreadPool *pool =
        g_thread_pool_new(trace_tile, &work, (int)g_get_num_processors(), TRUE, NULL);
    for (int i = 1; i <= tiles; i++) g_thread_pool_push(pool, GINT_TO_POINTER(i), NULL);
    for (int i = 1; i <= tiles; i++) {
        g_async_queue_pop(work.finished);
        if (progress) progress(user, (double)i / tiles);
    }
    g_thread_pool_free(pool, FALSE, TRUE);
    g_async_queue_unref(work.finished);
    rays_free(scene);
    return work.picture.rgba;
}
