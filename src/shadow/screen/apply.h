// The last step of a screen pass: the losses multiply a target, in the tiles that have any.
#pragma once
#include "shadow/screen/pass.h"

// Has gn_apply_losses take in some tiles, whatever the maps found there.
bool gn_mark_tiles(screen_pass *pass, rect tiles);
// Multiplies the mask into a framebuffer, with the viewport's corner at (x, y).
bool gn_apply_losses(screen_pass *pass, GLuint framebuffer, int x, int y);
// Draws it into the view's own texture.
bool gn_draw_mask(screen_pass *pass);
// Covers part of the bound framebuffer with a colour.
bool gn_fill(device *dev, rect area, float4 colour);
