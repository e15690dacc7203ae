// From the host's depth to the mask: probes sort the screen's tiles for each face, each kind of
// tile gets the filter that it needs, and a last pass applies the sum.
#pragma once
#include "shadow/screen/pass.h"

// Fills in the rest of a pass that has its device, view, request and depth, and draws its losses.
bool gn_draw_losses(screen_pass *pass);
// Its steps. The maps are those of one light or, with NULL, of all that have no volumes.
bool gn_clear_losses(screen_pass *pass);
bool gn_add_map_losses(screen_pass *pass, const light *only);
// Has gn_apply_losses take in some tiles, whatever the maps found there.
bool gn_mark_tiles(screen_pass *pass, rect tiles);
// Covers part of the bound framebuffer with a colour.
bool gn_fill(device *dev, rect area, float4 colour);

// Multiplies the mask into a framebuffer, with the viewport's corner at (x, y).
bool gn_apply_losses(const screen_pass *pass, GLuint framebuffer, int x, int y);
// Draws it into the view's own texture.
bool gn_draw_mask(const screen_pass *pass);

size_t gn_screen_bytes(const screen_buffers *buffers);
void gn_screen_free(device *dev, screen_buffers *buffers);
