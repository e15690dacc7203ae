/* The built-in scene's colours, textures and materials. */
#ifndef BUILTIN_PAINT_H
#define BUILTIN_PAINT_H

#include "pen.h"

#define PAINT_REPEAT 4.0f /* metres that a tiling texture spans */

/* sRGB colours that more than one thing shares. */
enum {
    WALL_COLOR = 0xe2cba8,
    TRIM_COLOR = 0xeddcbc,
    IRON_COLOR = 0x2f3136,
    BRASS_COLOR = 0xd0a04a
};

/* The stained glass: four lancets, each with its origin at the middle of its sill, and a rose with
 * its origin at its centre. */
enum { GLASS_ROSE = 4, GLASS_DESIGNS };
#define GLASS_RADIUS 0.75f /* half the width of each design */

/* Adds one material for each finish, in order, to a scene that has none. */
void paint_materials(scene_model *scene);
bool paint_is_textured(const scene_model *scene, finish finish);
vec3s paint_linear(uint32_t srgb);

/* Both are 0 to 1. The noise is smooth, and repeats after that many cells. */
float paint_hash(int x, int y);
float paint_noise(float x, float y, int period);

/* Gives sRGB and alpha, 0 to 1, at a uv. */
typedef vec4s (*paint_pattern)(vec2s uv);
vec4s paint_srgb(uint32_t srgb, float brightness);

vec4s glass_pattern(vec2s uv);
/* Glazes an outline with a design, enlarged by scale. */
void glass_pane(pen p, const outline *shape, int design, float scale);

#endif
