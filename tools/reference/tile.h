/* Traces one square of the picture. */
#ifndef REFERENCE_TILE_H
#define REFERENCE_TILE_H

#include "rays.h"

enum { TILE_SIZE = 64 };

typedef struct tile_picture {
    const scene_pose *pose;
    const rays_scene *scene;
    int width, height;
    uint8_t *rgba;
} tile_picture;

/* Writes the pixels from (left, top) on, as far as the picture goes. */
void tile_trace(const tile_picture *picture, int left, int top);

#endif
