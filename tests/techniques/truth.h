// Holds the studio's picture against rays cast through its triangles, for one light of no size.
#pragma once
#include "studio.h"

// Fails on any wrong pixel that is over `margin` pixels from every edge of a shadow or a surface,
// and on a picture with too little light or shade to tell.
void assert_matches_rays(const studio *s, int margin);
