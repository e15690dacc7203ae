// Frusta and boxes as convex solids, and where two of them overlap.
#pragma once
#include "base/maths.h"

// Bits 0, 1 and 2 of a corner's index choose its side along three axes.
typedef struct hull {
    vec3 corners[8];
    vec4 planes[6]; // facing inwards
} hull;

enum { MAX_OVERLAP_POINTS = 48 };

void gn_hull_find_planes(hull *solid);
// Points whose convex hull is the overlap. Returns how many; 0 if the two are apart.
int gn_hull_overlap(const hull *a, const hull *b, vec3 points[MAX_OVERLAP_POINTS]);
