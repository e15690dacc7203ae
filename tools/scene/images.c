/* Measures each image as it is named, and decodes them together once the scene is known good. */
#include "reader.h"

#include <stb_image.h>
#include <string.h>
#include <webp/decode.h>
#include <zlib.h>

static bool is_webp(reader_bytes bytes) {
    return bytes.size >= 12 && memcmp(bytes.data + 8, "WEBP", 4) == 0;
}

static int add_image(scene_reader *reader, scene_image image, reader_image source) {
    size_t texels = reader->texels + (size_t)image.width * (size_t)image.height;
    if (texels > reader->max_texels)
        reader_fail(reader, "the images are past the limit of %zu texels in all",
                    reader->max_texels);
    reader->texels = texels;
    g_array_append_val(reader->images, source);
    return scene_add_image(reader->scene, &image);
}

int reader_add_image(scene_reader *reader, const char *name, reader_bytes bytes) {
    for (guint i = 0; i < reader->images->len; i++) {
        reader_bytes known = g_array_index(reader->images, reader_image, i).bytes;
        if (known.data == bytes.data && known.size == bytes.size) return (int)i;
    }
    scene_image image = {0};
    int measured = is_webp(bytes) ? WebPGetInfo(bytes.data, bytes.size, &image.width, &image.height)
                                  : stbi_info_from_memory(bytes.data, (int)bytes.size, &image.width,
                                                          &image.height, NULL);
    image.height = ABS(MAX(image.height, -G_MAXINT)); /* negative in a top-down BMP */
    if (!measured || image.width < 1 || image.height < 1)
        reader_fail(reader, "image %s is corrupt, too large, or not PNG, JPEG, WebP, TGA or BMP",
                    name);
    if (MAX(image.width, image.height) > SCENE_MAX_IMAGE_SIDE)
        reader_fail(reader, "image %s is %dx%d; the limit is %d a side", name, image.width,
                    image.height, SCENE_MAX_IMAGE_SIDE);
    return add_image(reader, image, (reader_image){.name = name, .bytes = bytes});
}

int reader_add_masked_image(scene_reader *reader, int color, int mask, reader_masking masking) {
    for (guint i = 0; i < reader->images->len; i++) {
        const reader_image *known = &g_array_index(reader->images, reader_image, i);
        if (!known->name && known->color == color && known->mask == mask &&
            known->masking == masking)
            return (int)i;
    }
    const scene_image *a = &reader->scene->images[mask];
    const scene_image *b = color == SCENE_NONE ? a : &reader->scene->images[color];
    scene_image image = {.width = MAX(a->width, b->width), .height = MAX(a->height, b->height)};
    return add_image(reader, image,
                     (reader_image){.color = color, .mask = mask, .masking = masking});
}

int reader_add_image_file(scene_reader *reader, const char *name, reader_bytes bytes,
                          const char *cause) {
    static const char *const FOREIGN[] = {".dds", ".exr", ".ktx", ".ktx2", ".tif", ".tiff", ".tx"};
    const char *extension = strrchr(name, '.');
    for (size_t i = 0; bytes.data && extension && i < G_N_ELEMENTS(FOREIGN); i++) {
        if (g_ascii_strcasecmp(extension, FOREIGN[i]) != 0) continue;
        bytes.data = NULL;
        cause = "its format is not supported";
    }
    if (bytes.data) return reader_add_image(reader, name, bytes);
    reader_warn(reader, "texture %.300s is left out: %s", name, cause);
    return SCENE_NONE;
}

/* stb_image makes up the rest of a TGA or BMP that ends early, so its reads are watched. */
typedef struct image_stream {
    reader_bytes rest;
    const char *buffer; /* stb_image's own, which it fills first and which may go unfilled */
    bool ended_early;
} image_stream;

static void skip_stream(void *user, int count) {
    reader_bytes *rest = &((image_stream *)user)->rest;
    size_t size = MIN((size_t)count, rest->size);
    *rest = (reader_bytes){rest->data + size, rest->size - size};
}

static int read_stream(void *user, char *to, int wanted) {
    image_stream *stream = user;
    int count = (int)MIN((size_t)wanted, stream->rest.size);
    if (!stream->buffer) stream->buffer = to;
    stream->ended_early |= count < (to == stream->buffer ? 1 : wanted);
    memcpy(to, stream->rest.data, (size_t)count);
    skip_stream(stream, count);
    return count;
}

static int stream_is_over(void *user) {
    return ((const image_stream *)user)->rest.size == 0;
}

/* stb_image does not look at a PNG's checksums. Those of optional chunks do not matter. */
static bool has_bad_checksum(reader_bytes png) {
    enum { SIGNATURE = 8, FRAME = 12 }; /* a chunk's length and type, and after its data the sum */
    if (!reader_starts_with(png, "\x89PNG")) return false;
    for (size_t at = SIGNATURE, length; at + FRAME <= png.size; at += FRAME + length) {
        const uint8_t *type = png.data + at + 4;
        length = GUINT32_SWAP_LE_BE(reader_u32(type - 4));
        if (length > png.size - at - FRAME || memcmp(type, "IEND", 4) == 0) break;
        uint32_t sum = reader_u32(type + 4 + length);
        if (g_ascii_isupper(*type) && crc32_z(0, type, 4 + length) != GUINT32_SWAP_LE_BE(sum))
            return true;
    }
    return false;
}

static void decode(reader_image *encoded, scene_image *image) {
    if (!encoded->name) return;
    reader_bytes bytes = encoded->bytes;
    size_t size = 4 * (size_t)image->width * (size_t)image->height;
    if (is_webp(bytes)) {
        if (!WebPDecodeRGBAInto(bytes.data, bytes.size, image->rgba, size, 4 * image->width))
            encoded->failure = "bad WebP data";
        return;
    }
    int width, height;
    image_stream stream = {.rest = bytes};
    const stbi_io_callbacks calls = {read_stream, skip_stream, stream_is_over};
    uint8_t *rgba = stbi_load_from_callbacks(&calls, &stream, &width, &height, NULL, 4);
    if (stream.ended_early)
        encoded->failure = "it ends early";
    else if (has_bad_checksum(bytes))
        encoded->failure = "a checksum is wrong";
    else if (rgba && width == image->width && height == image->height)
        memcpy(image->rgba, rgba, size);
    else
        encoded->failure = !rgba && stbi_failure_reason() ? stbi_failure_reason() : "bad data";
    stbi_image_free(rgba);
}

/* Of source, nearest to that texel of image. */
static const uint8_t *texel_under(const scene_image *source, const scene_image *image, int x,
                                  int y) {
    size_t row = (size_t)(y * source->height / image->height);
    return source->rgba +
           4 * (row * (size_t)source->width + (size_t)(x * source->width / image->width));
}

static void apply_mask(const scene_model *scene, const reader_image *parts, scene_image *image) {
    const scene_image *mask = &scene->images[parts->mask];
    int channel = parts->color == parts->mask ? 3 : 0;
    for (size_t i = 0; i < (size_t)mask->width * (size_t)mask->height; i++)
        if (mask->rgba[4 * i + 3] < 255) channel = 3;
    float linear[256];
    for (int i = 0; i < 256; i++) linear[i] = scene_from_srgb((float)i / 255);
    uint8_t *to = image->rgba;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++, to += 4) {
            const uint8_t *by = texel_under(mask, image, x, y);
            memset(to, 255, 4);
            if (parts->color != SCENE_NONE)
                memcpy(to, texel_under(&scene->images[parts->color], image, x, y), 4);
            if (parts->masking == READER_MASK_ALPHA) to[3] = by[channel];
            for (int i = 0; parts->masking == READER_MASK_COLOR && i < 3; i++)
                to[i] = (uint8_t)lroundf(255 * scene_to_srgb(linear[to[i]] * (float)by[0] / 255));
        }
    }
}

typedef struct decoding {
    scene_reader *reader;
    int next; /* the first image that no thread has taken */
} decoding;

static void *decode_until_done(void *shared) {
    decoding *job = shared;
    scene_model *scene = job->reader->scene;
    for (int i; (i = g_atomic_int_add(&job->next, 1)) < scene->image_count;)
        decode(&g_array_index(job->reader->images, reader_image, i), &scene->images[i]);
    return NULL;
}

void reader_decode_images(scene_reader *reader) {
    scene_model *scene = reader->scene;
    for (int i = 0; i < scene->image_count; i++) {
        scene_image *image = &scene->images[i];
        image->rgba = scene_alloc(scene, (size_t)image->width * (size_t)image->height, 4);
    }
    decoding job = {.reader = reader};
    GThread *helpers[15];
    int threads = MIN(scene->image_count, (int)g_get_num_processors());
    int helper_count = CLAMP(threads - 1, 0, (int)G_N_ELEMENTS(helpers));
    for (int i = 0; i < helper_count; i++)
        helpers[i] = g_thread_new("images", decode_until_done, &job);
    decode_until_done(&job);
    for (int i = 0; i < helper_count; i++) g_thread_join(helpers[i]);

    for (int i = 0; i < scene->image_count; i++) {
        const reader_image *encoded = &g_array_index(reader->images, reader_image, i);
        if (encoded->failure)
            reader_fail(reader, "image %s is truncated or corrupt (%s)", encoded->name,
                        encoded->failure);
        if (!encoded->name) apply_mask(scene, encoded, &scene->images[i]);
    }
}
