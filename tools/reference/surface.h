/* What a ray meets at a point (u, v) of a primitive's triangle. */
#ifndef REFERENCE_SURFACE_H
#define REFERENCE_SURFACE_H

#include "scene/scene.h"

#include <cglm/struct.h>

typedef struct surface_point {
    const scene_model *scene;
    const scene_primitive *primitive;
    size_t triangle;
    float u, v; /* the weights of its second and third corners */
} surface_point;

/* Whether the camera looks through all of a material. */
bool surface_is_translucent(const scene_material *material);
/* The share of the light that crosses. */
vec3s surface_transmittance(const surface_point *point);
/* Interpolates a vertex attribute of up to four floats. */
vec4s surface_attribute(const surface_point *point, const float *values, size_t width);

#endif
