/* What the scene's tests share. */
#ifndef SCENE_TEST_SUPPORT_H
#define SCENE_TEST_SUPPORT_H

#include "scene/scene.h"

#include <glib.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

/* The group's set-up and tear-down: each program works in an empty folder of its own. */
int enter_scratch(void **state);
int leave_scratch(void **state);

/* Makes the folders too. size -1: up to the first zero. */
void write_file(const char *path, const void *data, gssize size);
/* The bytes of a file in tests/scene, to be freed by the caller. */
GString *read_sample(const char *name);
/* Copies a sample here with each "from" replaced by the "to" after it, up to a NULL. Returns the
 * copy's name. */
const char *edited(const char *name, ...) G_GNUC_NULL_TERMINATED;

/* Fails the test if the file does not load. */
scene_model *load(const char *path);
/* A pose about (0, 0, 0) of a file's clip, or of its rest pose if clip is NULL. */
scene_pose *load_posed(const char *path, const char *clip, double seconds);
/* Frees the scene too. */
void close_pose(scene_pose *pose);

/* Loading fails with one line that has the path and the cause. */
void assert_refused(const char *path, const char *cause);
void assert_warned(const scene_model *scene, const char *words);
void assert_near(const float *found, const double *wanted, size_t count);
#define ASSERT_FLOATS(found, ...)                                                                  \
    assert_near(found, (double[]){__VA_ARGS__}, sizeof(double[]){__VA_ARGS__} / sizeof(double))
/* The posed corners of an instance's triangles, in order. */
void assert_corners(const scene_pose *pose, int instance, const double *wanted, size_t count);
#define ASSERT_CORNERS(pose, instance, ...)                                                        \
    assert_corners(pose, instance, (double[]){__VA_ARGS__},                                        \
                   sizeof(double[]){__VA_ARGS__} / sizeof(double))

#endif
