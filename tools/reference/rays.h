/* Rays against a posed scene, a bundle at a time. This is all that knows Embree. */
#ifndef REFERENCE_RAYS_H
#define REFERENCE_RAYS_H

#include "scene/scene.h"

#include <cglm/struct.h>

enum { RAYS_BUNDLE = 8 };

typedef struct rays_scene rays_scene;

typedef struct ray {
    vec3s origin, direction;
    float near, far; /* in lengths of direction */
} ray;

typedef struct ray_hit {
    bool found;
    vec3s position; /* lifted off the surface by more than its rounding error */
    vec3s normal;   /* the triangle's own, on the side that the ray came from */
} ray_hit;

/* The pose must outlive it. Any number of threads may cast rays at once. */
rays_scene *rays_create(const scene_pose *pose, scene_error *error);
void rays_free(rays_scene *scene);

/* The first surface that a camera would draw as opaque, for up to RAYS_BUNDLE rays. */
void rays_see(const rays_scene *scene, const ray *rays, int count, ray_hit *hits);
/* The share of the light that gets along each of up to RAYS_BUNDLE rays. */
void rays_transmit(const rays_scene *scene, const ray *rays, int count, vec3s *transmittances);

#endif
