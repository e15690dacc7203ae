// Stencil shadow volumes, counted against a copy of the host's depth in a target of gnomon's own.
#pragma once
#include "shadow/screen/pass.h"

bool gn_uses_volumes(const view *shot);
// Decides for each volume light whether its maps may leave out the casters that have outlines.
// They may if the host takes its shadows from the mask alone.
void gn_choose_mapped_casters(view *shot);
// The volumes' part of gn_render, once the casters are posed.
bool gn_prepare_volumes(device *dev, view *shot);
// Adds the losses of the pass's volume lights. `tiles` gets those that they may have reached.
bool gn_add_volume_losses(screen_pass *pass, rect *tiles);
// Adds a translucent picture of the volumes of all the pass's lights to the losses.
bool gn_paint_volumes(screen_pass *pass);
void gn_volumes_free(device *dev, volume_buffers *buffers);
