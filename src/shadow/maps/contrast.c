#include "shadow/maps/contrast.h"

#define LEAST_CONTRAST 0.05 // where the brighter light is blocked, the faint one is all there is

// Roughly what a light gives a point, without shadows.
static double brightness_at(const light *source, const seen_point *point) {
    const emitter *shape = &source->shape;
    const float *colour = source->given.color;
    vec3 way = shape->lamp ? v3_sub(point->position, shape->position) : shape->direction;
    double distance = v3_length(way);
    if (distance > shape->range || v3_dot(way, shape->direction) < source->cone_cosine * distance)
        return 0;
    double facing = greater(-v3_dot(way, point->normal) / distance, 0.1);
    return source->given.intensity * (0.2 * colour[0] + 0.7 * colour[1] + 0.1 * colour[2]) *
           facing / (distance * distance);
}

void gn_find_brightest(view *shot) {
    for (int i = 0; i < shot->seen.points.count; i++) {
        seen_point *point = &shot->seen.points.items[i];
        point->brightest = 1e-300;
        for (int k = 0; k < shot->lights.all.count; k++)
            point->brightest =
                greater(point->brightest, brightness_at(&shot->lights.all.items[k], point));
    }
}

double gn_contrast_at(const light *source, const seen_point *point) {
    double share = brightness_at(source, point) / point->brightest;
    return greater(share * share, LEAST_CONTRAST);
}
