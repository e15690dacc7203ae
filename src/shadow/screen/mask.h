// From the host's depth to the mask: probes sort the screen's tiles for each light, each kind of
// tile gets the filter that it needs, and the light that they take is summed as the losses.
#pragma once
#include "shadow/screen/pass.h"

// Fills in the rest of a pass that has its device, view, request and depth, and draws its losses.
bool gn_draw_losses(screen_pass *pass);
// Its steps. The maps are those of one light or, with NULL, of all that have no volumes.
bool gn_begin_losses(screen_pass *pass);
screen_light gn_describe_light(const screen_pass *pass, const light *owner);
bool gn_add_map_losses(screen_pass *pass, const light *only);
