/* The true shadow pass, by ray tracing, and how far a picture is from it.
 *
 * A pixel shows the first opaque surface at its centre. A light's visibility there is the mean
 * transmittance to the light's disc, which faces the point. The pass is the mean of the lights'
 * visibilities, weighted by the luminance that each would give unshadowed; where no light reaches,
 * and on the background, it is white. Pictures are linear RGBA8, top row first.
 */
#ifndef REFERENCE_H
#define REFERENCE_H

#include "scene/scene.h"

enum { REFERENCE_MAX_TRIANGLES = 50000000 }; /* with every instance counted */

/* The truth's alpha. */
enum {
    REFERENCE_UNSCORED = 0, /* outlines, and where light grazes, barely reaches or does not */
    REFERENCE_AWAY = 128,   /* clearly turned from every light that reaches it, so black */
    REFERENCE_SCORED = 255
};

/* Called on the caller's thread; done rises to 1. */
typedef void (*reference_progress)(void *user, double done);

/* Traces a pose through its camera on all cores. Free the result with g_free. progress may be NULL.
 * Returns NULL with the cause in error, which may be that this build has no Embree. */
uint8_t *reference_trace(const scene_pose *pose, int width, int height, reference_progress progress,
                         void *user, scene_error *error);

/* Each is 0 to 1. All but away are over the scored pixels, and 0 if there are none. */
typedef struct reference_figures {
    double rmse;   /* of visibility */
    double wrong;  /* share that is off by more than 0.25 */
    double acne;   /* share under 0.9 where the truth is fully lit for 2 pixels around */
    double leak;   /* share over 0.1 where the truth is fully dark for 2 pixels around */
    double away;   /* share of all pixels that are over 0.1 inside a surface turned away */
    double scored; /* share of all pixels that are scored */
} reference_figures;

/* The result's alpha is ignored. Needs no Embree. */
reference_figures reference_score(const uint8_t *result, const uint8_t *truth, int width,
                                  int height);

#endif
