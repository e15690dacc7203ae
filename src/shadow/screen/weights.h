// Each light's share of a pixel's light, for masks of several lights or with an ambient.
#pragma once
#include "shadow/screen/pass.h"

// Adds GN_WEIGHTED and GN_MANY_LIGHTS to the pass's options where it needs them.
void gn_choose_weighting(screen_pass *pass);
// Under GN_MANY_LIGHTS, draws each pixel's total light into the mask's texture.
bool gn_draw_totals(const screen_pass *pass);
// For the program in use.
void gn_use_weight(const screen_pass *pass, const light *source);
