// Each light's share of a pixel's light, for masks of several lights or with an ambient.
#pragma once
#include "shadow/screen/pass.h"

// Adds GN_WEIGHTED and GN_MANY_LIGHTS to the pass's options where it needs them.
void gn_choose_weighting(screen_pass *pass);
// Draws the total light of the merged tiles of at least some kind.
bool gn_draw_totals(const screen_pass *pass, int least_kind);
// For the program in use.
void gn_use_weight(const screen_pass *pass, const light *source);
// The cells that a light may reach, of a grid over the viewport.
rect gn_cells_of_light(const light *source, int columns, int rows);
// Uploads the table that total.glsl reads.
bool gn_list_lights_by_cell(const screen_pass *pass);
