// Fits what a cascade needs to know of the casters over it: their heights, and where the glass is.
#pragma once
#include "shadow/view.h"

// Fills in a cascade from its area and the view's demands, which are those of this face.
void gn_fit_heights(const view *shot, const light *owner, const face *side, cascade *map);
// False if a caster has moved out of what the cascade allows for.
bool gn_heights_hold(const view *shot, const light *owner, const face *side, const cascade *map);
