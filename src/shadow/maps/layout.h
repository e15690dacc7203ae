// Decides which maps a camera needs. A fit is held, with slack, for as long as it is nearly as good
// as a fresh one: each refit redraws its casters and shifts its texels.
#pragma once
#include "shadow/view.h"

// Afterwards every face has its cascades and slots, and is marked undrawn if those are new.
// With `urgent`, every face is held against the latest survey, not only a few of them.
bool gn_lay_out(device *dev, view *shot, bool urgent);
