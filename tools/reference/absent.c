/* Stands in for the tracer in a build without Embree. */
#include "reference.h"

#include <glib.h>

uint8_t *reference_trace(const scene_pose *pose, int width, int height, reference_progress progress,
                         void *user, scene_error *error) {
    (void)pose, (void)width, (void)height, (void)progress, (void)user;
    g_strlcpy(error->text, "ray tracing needs Embree: install libembree-dev and build again",
              sizeof error->text);
    return NULL;
}
