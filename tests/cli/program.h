// Runs the gnomon program as a user would, in a folder of its own, and looks at what it writes.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cJSON.h>
#include <cmocka.h>
#include <glib.h>

// A set-up and a tear-down for cmocka.
int enter_empty_folder(void **state);
int leave_folder(void **state);
#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter_empty_folder, leave_folder)

typedef struct outcome {
    int status; // or minus the signal that ended it
    char out[8192], err[8192];
} outcome;

// Runs a line of sh, in which $GNOMON is the program.
outcome shell(const char *format, ...) G_GNUC_PRINTF(1, 2);
void assert_success(const outcome *result);
// It ended with that status and one line on stderr, which has the cause in it.
void assert_refused(const outcome *result, int status, const char *cause);
void assert_contains(const char *text, const char *part);
int count_files(void);

// Each lasts until the folder is left.
const cJSON *parse_json(const char *text);
// What the program prints, given those words. It must succeed.
const cJSON *report_of(const char *format, ...) G_GNUC_PRINTF(1, 2);
double figure(const cJSON *report, const char *name);

typedef struct picture {
    int width, height;
    uint8_t *rgb;
} picture;

// Each lasts until the folder is left.
picture read_picture(const char *path);
// Renders scene.gltf at 64 x 64.
picture render(const char *format, ...) G_GNUC_PRINTF(1, 2);

const uint8_t *pixel(picture p, int x, int y);
// The mean difference of the channels, in levels.
double difference(picture a, picture b);
