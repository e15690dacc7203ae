// Sorts the screen's tiles, for each light, by the filter that they need.
#pragma once
#include "shadow/screen/pass.h"

// Makes the buffers, for so many lights in all.
bool gn_resize_tiles(const screen_pass *pass, int lights);
// Finds each patch's span of depth, if the pass has use for that. It comes before the rest.
bool gn_measure_patches(screen_pass *pass);
// Runs the program in use, whose vertex shader has patch.glsl, on the patches round some tiles.
// In the target each is `side` wide, and the screen's first starts at (x, y).
void gn_draw_patches(const screen_pass *pass, rect tiles, int x, int y, int side);
// Gives the first lights a band each, and returns how many had room. That is at least one.
int gn_stack_bands(const screen_pass *pass, screen_light *lights, int count);
// Fills each light's band of the tiles, and raises the merged tiles to those.
bool gn_classify(const screen_pass *pass, const screen_light *lights, int count);
// Whether the tiles of a light with these options can be of a kind.
bool gn_kind_occurs(unsigned options, int kind);
// Whether any listed light can have wide tiles.
bool gn_may_be_noisy(const screen_pass *pass);
