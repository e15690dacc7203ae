// gn_screen.blur: a Gaussian across and then up, which keeps to each pixel's surface.
#pragma once
#include "shadow/screen/pass.h"

// Blurs the losses in place. It overwrites the mask.
bool gn_blur_losses(screen_pass *pass);
