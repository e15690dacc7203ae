// A camera's textures of maps and layers, and the slots in them.
#pragma once
#include "shadow/device.h"
#include "shadow/scene/lights.h"

typedef struct atlas {
    texture maps; // the height of the nearest opaque caster
    // Peeled and glass layers. They have no room until a light needs them.
    texture layer_depths, layer_colours;
    double shrink;     // share of the texels wanted that each map gets
    keyed_array order; // scratch
} atlas;

// The bytes that the maps and layers of one of so many cameras may take.
double gn_atlas_budget(const gn_desc *desc, rect viewport, int cameras, bool with_volumes);
// Gives every unplaced face its slots. It moves the others only if it must, and marks them undrawn.
bool gn_atlas_place(device *dev, atlas *textures, light_set *lights, double budget);
// For a cascade that has its area, penumbra and slot.
void gn_fit_apron(cascade *map);
// Onto gnomon's units; NULL clears those.
void gn_atlas_bind(const gl_api *gl, const atlas *textures);
void gn_atlas_free(device *dev, atlas *textures);
