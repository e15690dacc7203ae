// What a camera's screen passes draw into.
#pragma once
#include "shadow/device.h"

// As classify.frag.glsl writes it.
typedef struct tile_texel {
    uint8_t code, rise, glass_rise, channels;
} tile_texel;

typedef struct screen_buffers {
    texture patches;       // the span of depth in each patch of probes
    texture probes, tiles; // a band of rows for each light of a batch, one above the other
    texture merged;        // the most that any light needs of each tile, and a sum of their bits
    texture losses;        // the light that each pixel loses: in RGB, or a channel for each light
    bool stale_losses;     // they are still the last pass's
    texture mask;          // until the last pass, each pixel's total light
    texture brightness;    // a table with rows for each light, if there are many
    float4_array brightness_rows;
    ARRAY(struct screen_light) lights;
    // For llvmpipe: the texels of `tiles` or `merged`, the indices of the points that a draw wants,
    // and the row up to which those cover each column.
    ARRAY(tile_texel) fetched_tiles;
    ARRAY(uint32_t) chosen_tiles;
    ARRAY(int) covered_rows;
} screen_buffers;

// Pointers to them all, for an array.
#define SCREEN_TEXTURES(of)                                                                        \
    &(of).patches, &(of).probes, &(of).tiles, &(of).merged, &(of).losses, &(of).mask,              \
        &(of).brightness
