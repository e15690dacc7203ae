/* One light, as a point on a surface sees it. */
#ifndef REFERENCE_LIGHT_H
#define REFERENCE_LIGHT_H

#include "rays.h"

typedef struct light_view {
    vec3s origin, toward; /* toward has unit length */
    float distance;       /* infinite for a sun */
    float spread;         /* the tangent of the disc's angular radius */
    float facing;         /* N.L */
    float reach;          /* what the range and the cone leave of the light, 0 to 1 */
    float luminance;      /* that it would give a surface that faced it */
} light_view;

typedef struct light_estimate {
    vec3s visibility;
    bool mixed; /* the rays did not all agree */
} light_estimate;

light_view light_view_from(const scene_posed_light *light, const ray_hit *surface);
/* Casts that many bundles, evenly over the disc. The pattern changes with shift, whose two
 * numbers are 0 to 1, so that neighbouring pixels fill each other's gaps. */
light_estimate light_sample(const rays_scene *scene, const light_view *view, int bundles,
                            vec2s shift);

#endif
