// One gn_mask or gn_darken, as its stages share it.
#pragma once
#include "shadow/filters/record.h"

typedef struct screen_face {
    const light *owner;
    face_record record;
    rect tiles; // that it may reach
} screen_face;

typedef struct screen_pass {
    device *dev;
    view *shot;
    const gn_screen *request;
    depth_source depth;
    int light_count;   // from request->first_light on
    int columns, rows; // of tiles
    unsigned options;  // of every program
    double per_light;  // scales the lights and the ambient, so that the totals are near 1
    bool all_marked;   // gn_mark_tiles has had every tile
    mat4 pixel_to_world;
    bool has_patches; // their spans of depth have been measured
} screen_pass;

// Runs of shader pieces, for the files that include shaders.h.
#define TILE_PIECES GLSL_constants, GLSL_squares, GLSL_tiles_vert

static inline bool use_face_program(const screen_pass *pass, const program_source *source,
                                    const screen_face *side, unsigned options) {
    if (!use_program(pass->dev, source, options)) return false;
    gn_use_depth(pass->dev, &pass->shot->depth, &pass->depth);
    set_uniforms(pass->dev, "face_rows", side->record.rows, GN_FACE_ROWS);
    return true;
}

// The viewport under which tiles.vert.glsl places its points. It may overhang the target.
static inline rect tile_viewport(const screen_pass *pass, int x, int y) {
    return (rect){x, y, pass->columns * GN_TILE, pass->rows * GN_TILE};
}

// Runs the program in use on the tiles, in a slot of the bound tile texture, of some kinds.
static inline void draw_tiles(const screen_pass *pass, rect tiles, int slot, int least_kind,
                              int most_kind) {
    set_uniform(pass->dev, "tile_rect", f4(tiles.x, tiles.y, tiles.width, slot * pass->rows));
    set_uniform(pass->dev, "tile_choice",
                f4(least_kind, most_kind, 2.0 / pass->columns, 2.0 / pass->rows));
    draw_without_vertices(pass->dev, GL_POINTS, tiles.width * tiles.height);
}
