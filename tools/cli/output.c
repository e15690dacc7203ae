// Writes files whole or not at all, and JSON.
#include "cli.h"

#include <errno.h>
#include <math.h>
#include <png.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static volatile sig_atomic_t held_signal;

static void hold_signal(int number) {
    held_signal = number;
}

bool cli_check_output(const char *path, scene_error *error) {
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return scene_fail(error, "cannot write %s: it is not a plain file", path);
    return access(folder, W_OK) == 0 ||
           scene_fail(error, "cannot write %s: %s: %s", path, folder, g_strerror(errno));
}

// GLib writes a temporary file and renames it. An interrupt waits, so that none is left behind.
bool cli_write_file(const char *path, const void *data, size_t size, scene_error *error) {
    static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction before[G_N_ELEMENTS(interrupts)];
    const struct sigaction hold = {.sa_handler = hold_signal, .sa_flags = SA_RESTART};
    g_autoptr(GError) failure = NULL;
    g_autofree char *target = realpath(path, NULL); // so that a link stays one
    struct stat old;
    const int mode = stat(path, &old) == 0 ? (int)old.st_mode & 0777 : 0666;

    for (size_t i = 0; i < G_N_ELEMENTS(interrupts); i++)
        sigaction(interrupts[i], &hold, &before[i]);
    const bool written = g_file_set_contents_full(
        target ? target : path, data, (gssize)size,
        G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, mode, &failure);
    for (size_t i = 0; i < G_N_ELEMENTS(interrupts); i++)
        sigaction(interrupts[i], &before[i], NULL);
    const int interrupt = held_signal;
    held_signal = 0;
    if (interrupt) (void)raise(interrupt);
    return written || scene_fail(error, "cannot write %s: %s", path, failure->message);
}

GBytes *cli_encode_png(const uint8_t *rgba, int width, int height, scene_error *error) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)width,
                       .height = (png_uint_32)height,
                       .format = PNG_FORMAT_RGBA,
                       .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    g_autofree void *png = g_malloc(size);
    if (png_image_write_to_memory(&image, png, &size, 0, rgba, 0, NULL))
        return g_bytes_new_take(g_steal_pointer(&png), size);
    scene_fail(error, "cannot make a PNG: %s", image.message);
    return NULL;
}

bool cli_write_png(const char *path, const uint8_t *rgba, int width, int height,
                   scene_error *error) {
    g_autoptr(GBytes) png = cli_encode_png(rgba, width, height, error);
    return png && cli_write_file(path, g_bytes_get_data(png, NULL), g_bytes_get_size(png), error);
}

void cli_add_figure(cJSON *object, const char *name, double value) {
    cJSON_AddNumberToObject(object, name, round(value * 1e5) / 1e5);
}

void cli_print_json(const cJSON *report) {
    char *text = cJSON_Print(report);
    puts(text);
    cJSON_free(text);
}
