/* A coarse grid of where a scene's surfaces are, to tell what kind of thing it is. */
#ifndef SCENE_SURVEY_H
#define SCENE_SURVEY_H

#include "../scene.h"

#include <cglm/cglm.h>

enum { SURVEY_SIDE = 48, SURVEY_COLUMNS = SURVEY_SIDE * SURVEY_SIDE };

typedef enum survey_kind {
    SURVEY_MODEL,   /* a thing that would stand on a ground */
    SURVEY_OPEN,    /* a place with a floor of its own, open to the sky */
    SURVEY_INTERIOR /* a place that can be seen only from inside */
} survey_kind;

/* Positions are relative to the least corner of the scene's bounds. */
typedef struct survey {
    survey_kind kind;
    float floor_share; /* of the ground that the scene covers, how much has a floor */
    int samples;       /* spent on large triangles */
    vec3 cell_size;
    uint8_t cells[SURVEY_SIDE][SURVEY_SIDE][SURVEY_SIDE]; /* by x, z, y */
} survey;

/* A good place to stand in an interior. */
typedef struct survey_view {
    vec3 eye, direction;
    vec3 lamp;  /* in the open, high up, in view */
    float room; /* how far the lamp is from what it lights */
} survey_view;

/* The pose's origin must be bounds.min. Free the result with g_free. */
survey *survey_create(const scene_pose *pose, const scene_bounds *bounds);
/* Writes the bottom and top of each column of cells, and returns how many points that is. Of a
 * place, things that stand apart from its floor are left out. There must be room for 2 *
 * SURVEY_COLUMNS. */
int survey_outline(const survey *grid, vec3 *points);
survey_view survey_look_inside(const survey *grid);

#endif
