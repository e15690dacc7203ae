// Sorts the screen's tiles, for each face, by the filter that they need.
#pragma once
#include "shadow/screen/pass.h"

// Makes the buffers for so many faces at a time.
bool gn_resize_tiles(const screen_pass *pass, int slots);
// Once for a pass, before any lamp's face is classified.
bool gn_measure_patches(const screen_pass *pass);
// Fills a slot of the tiles for each face, and raises the merged tiles to those.
bool gn_classify(const screen_pass *pass, const screen_face *faces, int count);
