/* Gothic stonework, drawn in the pen's xy plane and centred on x = 0. */
#ifndef BUILTIN_MASONRY_H
#define BUILTIN_MASONRY_H

#include "pen.h"

/* An opening with upright jambs and a pointed head. Heights are above the pen. */
typedef struct arch {
    float half_width;
    float sill, spring; /* where the jambs start and end */
} arch;

/* Adds the arch's right side, from its apex down to its sill. */
void arch_descend(outline *shape, arch opening);
/* The whole opening, with the middle of its sill at the origin. */
outline arch_opening(arch opening);
/* Wedge-shaped stones round the head. */
void masonry_arch(pen p, arch opening, float width, float depth);
/* That, and long and short stones up the jambs. They stand a little proud of the opening. */
void masonry_surround(pen p, arch opening, float width, float depth);
/* Wedge-shaped stones along an arc, outside its radius. */
void masonry_arc(pen p, float radius, vec2s angles, int stones, float width, float depth);
/* A wall from the outline of its right half. */
void masonry_wall(pen p, const outline *right_half, float depth);
/* A stepped buttress that reaches out along x. */
void masonry_buttress(pen p, float height);
/* A column on a square base, with a capital unless it is broken. */
void masonry_column(pen p, float height, bool broken);

#endif
