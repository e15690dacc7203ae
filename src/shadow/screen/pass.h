// One gn_mask or gn_darken, as its stages share it.
#pragma once
#include "shadow/filters/record.h"

typedef struct screen_light {
    const light *owner;
    face_record record;
    rect tiles; // that it may reach
    int lift;   // rows of patches by which its band of the probes and tiles lies above the screen
} screen_light;

// Its tiles, where its band has them.
static inline rect band_of(const screen_light *item) {
    rect band = item->tiles;
    band.y += item->lift * GN_TILES_PER_PATCH;
    return band;
}

typedef struct screen_pass {
    device *dev;
    view *shot;
    const gn_screen *request;
    depth_source depth;
    bool target_has_depth; // so no program that draws into the target may read the depth
    rect target_viewport;  // where the mask goes, once that is being drawn
    int light_count;       // from request->first_light on
    int columns, rows;     // of tiles
    unsigned options;      // of every program
    // Options that weigh the losses: in the filters, or else as they are applied. 0: not there.
    unsigned early_weights, late_weights;
    bool skips_dark; // the losses leave out the dark tiles, which the last step fills in
    // The filters draw the mask themselves, which saves finding their pixels' surfaces twice.
    bool filters_finish;
    bool merges_at_once; // the merged tiles say all that the filters need, so no light has its own
    double per_light;    // scales the lights and the ambient, so that the totals are near 1
    mat4 pixel_to_world;
    bool has_patches; // their spans of depth have been measured
} screen_pass;

// Runs of shader pieces, for the files that include shaders.h.
#define COVER_PIECES GLSL_constants, GLSL_carry_vert, GLSL_cover_vert
#define LIGHT_PIECES SURFACE_PIECES, GLSL_table, GLSL_face_frag, FILTER_PIECES, GLSL_receive
#define SQUARE_PIECES GLSL_constants, GLSL_carry_vert, GLSL_squares

// Of the tiles whose losses the filters draw.
static inline int least_filtered_kind(const screen_pass *pass) {
    return pass->skips_dark ? GN_TILE_TINTED : GN_TILE_DARK;
}

static inline unsigned options_of_kind(int kind) {
    return (unsigned)kind << GN_KIND_SHIFT;
}

static inline const light *light_of_pass(const screen_pass *pass, int index) {
    return &pass->shot->lights.all.items[pass->request->first_light + index];
}

static inline const texture *tiles_of_lights(const screen_pass *pass) {
    return pass->merges_at_once ? &pass->shot->screen.merged : &pass->shot->screen.tiles;
}

// Of the losses.
static inline int channel_of(const screen_pass *pass, const light *source) {
    return pass->options & GN_CHANNELED ? (int)(source - light_of_pass(pass, 0)) : 0;
}

static inline face_walk faces_of_pass(const screen_pass *pass) {
    return walk_faces(&pass->shot->lights, pass->request->first_light, pass->light_count);
}

static inline bool use_light_program(const screen_pass *pass, const program_source *source,
                                     const screen_light *item, unsigned options) {
    if (!use_program(pass->dev, source, options)) return false;
    gn_use_depth(pass->dev, &pass->shot->depth, &pass->depth);
    set_uniforms(pass->dev, "face_rows", item->record.rows, GN_FACE_ROWS);
    return true;
}

static inline bool resize_mask(const screen_pass *pass) {
    rect viewport = pass->depth.viewport;
    return gn_texture_resize(&pass->dev->gl, &pass->shot->screen.mask, TEXELS_RGBA8, viewport.width,
                             viewport.height);
}

// They are cleared at their first use, so that llvmpipe does that beside its vertex work.
static inline void draw_into_losses(const screen_pass *pass) {
    screen_buffers *buffers = &pass->shot->screen;
    gn_draw_into(&pass->dev->gl, &buffers->losses);
    if (!buffers->stale_losses) return;
    gn_clear_to(&pass->dev->gl, &buffers->losses, 0);
    start_filling(pass->dev);
    buffers->stale_losses = false;
}

// For squares.glsl. Row by row, since llvmpipe's time to drop points grows as the square of their
// number.
static inline void draw_squares(device *dev, rect grid) {
    draw_without_vertices(dev, GL_POINTS, grid.width, grid.height);
}

// The viewport under which tiles.vert.glsl places its points. It may overhang the target.
static inline rect tile_viewport(const screen_pass *pass, int x, int y) {
    return (rect){x, y, pass->columns * GN_TILE, pass->rows * GN_TILE};
}
