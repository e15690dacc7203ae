// Moves a map by whole texels along one axis or both, so that the shadows in it hardly change.
#pragma once
#include "shadow/scene/lights.h"

enum { SLIDE_X = 1, SLIDE_Y = 2 };

// Along `axes`, the map's own area slid to the middle of `goal`; along the others, the goal.
box2 gn_slid_area(const cascade *map, box2 goal, int axes);
// For a map with such an area and a fresh apron: gives it the texels of `before` along the axes.
void gn_keep_grid(cascade *map, const cascade *before, int axes);
