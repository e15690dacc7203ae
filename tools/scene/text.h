/* Makes a file's text safe to show. */
#ifndef SCENE_TEXT_H
#define SCENE_TEXT_H

#include "scene.h"

#include <glib.h>

/* Copies as much as fits, as valid UTF-8 with '?' for whatever could steer a terminal. */
void scene_clean_text(char *clean, size_t size, const char *text);
/* As scene_fail. */
void scene_vfail(scene_error *error, const char *format, va_list arguments) G_GNUC_PRINTF(2, 0);
/* The place in names of that name, or else of that index. If there is none, returns SCENE_NONE
 * with an error that lists the names. kind is a noun such as "camera". */
int scene_find_name(const GPtrArray *names, const char *name, const char *kind, scene_error *error);

#endif
