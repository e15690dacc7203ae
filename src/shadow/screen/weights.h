// Each light's share of a pixel's light, for masks of several lights or with an ambient.
#pragma once
#include "shadow/screen/pass.h"

// Decides whether the pass's losses are weighed early, late or not at all.
void gn_choose_weighting(screen_pass *pass);
// Whether shadows take the same share of all light: there is no ambient, no fade, and one strength.
bool gn_all_light_is_alike(const screen_pass *pass);
// What a light's full shadow adds to each channel of the losses. Without GN_CHANNELED, x serves
// all.
float4 gn_channels_of(const screen_pass *pass, const light *source);
// Under GN_MANY_LIGHTS, draws each pixel's total light into the mask's texture.
bool gn_draw_totals(const screen_pass *pass);
// For the program in use: lists one light and then, unless they are many, the others in order.
void gn_use_weights(const screen_pass *pass, const light *first);
