/* Modelling in code. A pen is a place and a paint, passed by value; shapes drawn with it gather
 * in its workshop until they are finished as one mesh. Lengths are metres and angles radians. */
#ifndef BUILTIN_PEN_H
#define BUILTIN_PEN_H

#include "scene/scene.h"

#include <cglm/struct.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
#define XY(x, y) ((vec2s){{x, y}})
#define XYZ(x, y, z) ((vec3s){{x, y, z}})
#define TURN (2 * GLM_PIf)

/* Indices of the scene's materials. */
typedef enum finish {
    PLAIN,
    MASONRY,
    STONE,
    PAVING,
    GRASS,
    METAL,
    LEAVES,
    GLASS,
    FLAME,
    FINISH_COUNT
} finish;

typedef struct part {
    scene_primitive primitive;
    int vertex_room, index_room;
} part;

typedef struct workshop {
    scene_model *scene;
    part parts[FINISH_COUNT];
    uint32_t draws; /* random numbers taken so far */
} workshop;

/* Skin follows the upper joint above a height and the lower below it, blending over a band. */
typedef struct binding {
    uint16_t upper, lower;
    float height, band; /* band 0: not skinned */
} binding;

typedef struct pen {
    workshop *shop;
    mat4s place; /* rigid, or scaled evenly */
    finish finish;
    vec3s color;
    binding skin;
} pen;

/* ---- Pens and meshes ---- */

pen pen_start(workshop *shop);
pen pen_move(pen p, float x, float y, float z);
pen pen_turn(pen p, float angle);  /* about y */
pen pen_pitch(pen p, float angle); /* about x */
pen pen_roll(pen p, float angle);  /* about z */
pen pen_scale(pen p, float factor);
pen pen_paint(pen p, finish finish, uint32_t srgb); /* 0xRRGGBB */
/* Lighter or darker at random, by up to that share. */
pen pen_weather(pen p, float share);
/* The same sequence in every run. */
float pen_random(pen p, float low, float high);

/* uv NULL: the texture is projected along the nearest axis. Returns the vertex's index. */
uint32_t pen_vertex(const pen *p, vec3s position, vec3s normal, const vec2s *uv);
void pen_triangle(const pen *p, uint32_t a, uint32_t b, uint32_t c);
void pen_quad(const pen *p, uint32_t a, uint32_t b, uint32_t c, uint32_t d);

/* Makes all that was drawn since the last call a mesh, on a new node, and returns the node. */
int pen_finish(pen p, const char *name);

/* ---- Shapes ---- */

enum { OUTLINE_ROOM = 96 };

/* A polygon in the pen's xy plane: anticlockwise, and never crossing itself. */
typedef struct outline {
    int count;
    vec2s points[OUTLINE_ROOM];
} outline;

void outline_add(outline *shape, float x, float y);
/* Adds steps + 1 points. */
void outline_arc(outline *shape, vec2s centre, float radius, float from, float to, int steps);
outline outline_mirrored(const outline *shape);

/* A sheet, whose uv is uv_origin + xy * uv_scale. */
void shape_sheet(pen p, const outline *shape, vec2s uv_origin, vec2s uv_scale);
/* A solid, centred on the pen's xy plane. */
void shape_prism(pen p, const outline *shape, float depth);
/* Stands on the pen's origin. */
void shape_box(pen p, float width, float height, float depth);
/* Spins (radius, height) pairs, listed bottom first, about y. Gentle bends are shaded smooth. */
void shape_lathe(pen p, const vec2s *profile, int count, int sides);
/* A closed, tapered rod. */
void shape_rod(pen p, vec3s from, vec3s to, float from_radius, float to_radius, int sides);
void shape_ball(pen p, float radius);

#endif
