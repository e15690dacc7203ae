// Penumbra maps (Chan and Durand, 2003; Wyman and Hansen, 2003), with an inner penumbra too.
//
// Each silhouette edge is drawn as a band into a layer that matches its map texel for texel. Even
// columns keep the edge that most darkens what is lit there, and odd ones the edge that lets most
// light into the shadow. A texel holds where that edge is, not a shade, so that each receiver works
// out its own penumbra.
#pragma once
#include "shadow/view.h"

// Draws the layers of the maps that gn_draw_maps has just changed.
bool gn_draw_smoothies(device *dev, view *shot);
