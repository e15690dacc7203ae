/* Stands in for the tracer in a build without Embree. */
#include "reference.h"

uint8_t *reference_trace(const scene_pose *pose, int width, int height, reference_progress progress,
                         void *user, scene_error *error) {
    (void)pose, (void)width, (void)height, (void)progress, (void)user;
    scene_fail(error, "ray tracing needs Embree: install libembree-dev and build again");
    return NULL;
}
