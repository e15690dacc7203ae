/* What the readers of every format share. A reader owns nothing: its memory belongs to the scene or
 * is deferred, so reader_fail can leave from any depth. */
#ifndef SCENE_READER_H
#define SCENE_READER_H

#include "affine.h"
#include "scene_limits.h"

#include <glib.h>
#include <setjmp.h>
#include <string.h>

typedef struct reader_bytes {
    const uint8_t *data; /* NULL: there is no such file */
    size_t size;
} reader_bytes;

static inline bool reader_starts_with(reader_bytes bytes, const char *text) {
    return bytes.size >= strlen(text) && memcmp(bytes.data, text, strlen(text)) == 0;
}

static inline reader_bytes reader_skip_byte_order_mark(reader_bytes text) {
    return reader_starts_with(text, "\xEF\xBB\xBF") ? (reader_bytes){text.data + 3, text.size - 3}
                                                    : text;
}

/* Little-endian. */
static inline uint32_t reader_u32(const uint8_t *at) {
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

typedef struct scene_reader {
    scene_model *scene;
    const char *path; /* of the scene's file; NULL: no other file may be read */
    scene_error *error;
    size_t max_texels;
    _Atomic size_t bytes_read, texels; /* so far; another thread watches these */
    size_t bytes_spent;
    GArray *deferred;
    GArray *images;       /* still encoded, one for each of the scene's */
    GHashTable *files;    /* those read so far */
    GHashTable *listings; /* of the folders searched so far */
    jmp_buf escape;
} scene_reader;

typedef void reader_format(scene_reader *reader, reader_bytes file);
reader_format gltf_read, import_fbx, import_obj;

/* ---- isolate.c ---- */

/* Starts and runs a reader in a process of its own. Returns NULL on failure. */
scene_model *reader_run_isolated(const char *path, reader_format *format, reader_bytes file,
                                 scene_error *error);

/* ---- reader.c ---- */

/* Of reader, set only scene, path, error and max_texels. */
void reader_start(scene_reader *reader, reader_bytes file);
/* Runs a format's reader on the file, checks the scene and decodes its images. */
bool reader_run(scene_reader *reader, reader_format *format, reader_bytes file);
/* Frees all but the scene. */
void reader_finish(scene_reader *reader);

_Noreturn void reader_fail(scene_reader *reader, const char *format, ...) G_GNUC_PRINTF(2, 3);
void reader_warn(scene_reader *reader, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Fails if count is past the limit. things is a plural such as "lights". */
void reader_limit(scene_reader *reader, double count, int limit, const char *things);
bool reader_all_finite(const float *numbers, size_t count);
/* Counts memory against what the files read so far may unpack to. */
void reader_spend(scene_reader *reader, size_t count, size_t size);
/* Zeroed memory that lasts as long as the scene. */
void *reader_alloc(scene_reader *reader, size_t count, size_t size);
/* Zeroed memory that lasts until reading ends. */
void *reader_scratch(scene_reader *reader, size_t count, size_t size);
/* Returns thing, and releases it when reading ends. */
void *reader_defer(scene_reader *reader, void *thing, GDestroyNotify release);
/* Takes text over. Its bytes last until reading ends, and a zero follows them. */
reader_bytes reader_keep_text(scene_reader *reader, GString *text);
/* A clean copy that lasts as long as the scene. */
const char *reader_name(scene_reader *reader, const char *text);
void reader_set_transform(scene_reader *reader, scene_node *node, const affine *transform);

/* ---- files.c ---- */

/* Maps a regular file and sets bytes. On failure, returns NULL and sets cause. */
GMappedFile *reader_map(const char *path, reader_bytes *bytes, const char **cause);
/* Finds and reads a file that the scene names, wherever its author's system would have. The bytes
 * last until reading ends. On failure, returns no data and sets cause. */
reader_bytes reader_open(scene_reader *reader, const char *name, const char **cause);

/* ---- images.c ---- */

/* What one image does to another: gives it its alpha, or its red if it is opaque all over; or
 * multiplies its colours by its red, which is linear. */
typedef enum reader_masking { READER_MASK_ALPHA, READER_MASK_COLOR } reader_masking;

typedef struct reader_image {
    const char *name; /* NULL: it is made from color and mask */
    reader_bytes bytes;
    int color, mask;
    reader_masking masking;
    const char *failure;
} reader_image;

/* Adds an image to the scene, to be decoded later. name and bytes must last until reading ends. */
int reader_add_image(scene_reader *reader, const char *name, reader_bytes bytes);
/* Likewise for the bytes of a file that was looked for. If there are none, or their format is
 * foreign, warns and returns SCENE_NONE. */
int reader_add_image_file(scene_reader *reader, const char *name, reader_bytes bytes,
                          const char *cause);
/* Adds an image with the colours of one, or white if that is SCENE_NONE, masked by another. */
int reader_add_masked_image(scene_reader *reader, int color, int mask, reader_masking masking);
void reader_decode_images(scene_reader *reader);

/* ---- skinning.c ---- */

/* Gives a vertex one more joint, of which it keeps the four strongest. */
void reader_add_influence(scene_reader *reader, scene_primitive *primitive, size_t vertex,
                          int joint, float weight);
/* Makes each vertex's weights sum to 1. One that has none follows spare_joint. */
void reader_finish_influences(scene_primitive *primitive, int spare_joint);

/* ---- validate.c ---- */

/* Why nothing can be seen through a camera, as a predicate, or NULL. */
const char *reader_camera_fault(const scene_camera *camera);
/* Fails unless the scene is safe to pose and has something to draw. */
void reader_validate(scene_reader *reader);

#endif
