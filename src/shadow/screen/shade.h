// Runs the filters on the tiles that need them.
#pragma once
#include "shadow/screen/pass.h"

// Adds the losses of a batch of lights, whose tiles have just been classified.
bool gn_shade_batch(const screen_pass *pass, const screen_light *lights, int count);

// Where filters finish, the last light with an edge in a tile draws the mask there. This draws the
// losses of the others, once all are classified.
bool gn_shade_earlier_edges(const screen_pass *pass);
// And this the mask, with the target, the losses and the merged tiles in use.
bool gn_finish_edges(const screen_pass *pass);
