#include "shadow/screen/shade.h"

#include "shaders.h"
#include "shadow/screen/classify.h"
#include "shadow/screen/finish.h"
#include "shadow/screen/tiles.h"
#include "shadow/screen/weights.h"

static const program_source shade_program = {
    "shade", {TILE_PIECES}, {LIGHT_PIECES, GLSL_brightness, GLSL_finish, GLSL_shade_frag}};

// Each part takes a draw. A GPU's taps are cheap and its branches skip, so it gains little by that.
static unsigned options_apart(const screen_pass *pass, const screen_light *item, int kind,
                              unsigned role) {
    if (kind == GN_TILE_DARK) return pass->early_weights ? GN_FLAT : 0;
    if (!pass->dev->gl.llvmpipe) return 0;
    if (kind == GN_TILE_TINTED) return GN_FLAT;
    return (item->record.options & GN_GLASS) | (role == GN_FINISHES ? GN_FLAT : 0u);
}

// `role` has the options GN_FINISHES and GN_READS_LOSSES, or neither.
static bool shade_kind(const screen_pass *pass, const screen_light *item, int kind,
                       unsigned channels, unsigned role) {
    if (!channels || !gn_kind_occurs(item->record.options, kind)) return true;
    unsigned apart = options_apart(pass, item, kind, role), part = 0;
    unsigned own = kind == GN_TILE_DARK ? 0 : item->record.options & ~(GN_PEELED | apart);
    unsigned options = pass->options | options_of_kind(kind) | role | own |
                       (role ? gn_finishing_options(pass, true) : pass->early_weights);
    do {
        if (!use_light_program(pass, &shade_program, item, options | part)) return false;
        if (role) gn_use_finishing(pass);
        if (pass->early_weights) gn_use_weights(pass, item->owner);
        gn_draw_tiles(pass, item->tiles, pass->merges_at_once ? 0 : item->lift,
                      part_of_tiles(tiles_of_kinds(kind, kind, channels), apart, part));
    } while ((part = next_choice(part, apart)));
    return true;
}

bool gn_shade_batch(const screen_pass *pass, const screen_light *lights, int count) {
    device *dev = pass->dev;
    rect top = pass->merges_at_once ? lights->tiles : band_of(&lights[count - 1]);
    if (!gn_use_tiles(pass, tiles_of_lights(pass), top.y + top.height)) return false;
    draw_into_losses(pass);
    gl_set_viewport(&dev->gl, tile_viewport(pass, 0, 0));
    gn_set_blend(&dev->gl, pass->light_count > 1 ? BLEND_ADD : BLEND_NONE);
    gn_bind_texture(&dev->gl, UNIT_INPUT, pass->shot->screen.mask.name);
    for (int kind = least_filtered_kind(pass); kind <= GN_TILE_PEELED; kind++)
        for (const screen_light *item = lights; item < lights + count; item++)
            if (!shade_kind(pass, item, kind, ANY_CHANNELS, 0)) return false;
    stage_done(dev, "filter");
    return true;
}

// The combinations of edges that have a light's own, with or without any before it and after it.
static unsigned edges_round(const screen_pass *pass, const screen_light *item, bool before,
                            bool after) {
    unsigned own = 1u << channel_of(pass, item->owner), set = 0;
    for (unsigned edges = 0; edges < 1u << pass->light_count; edges++)
        if (edges & own && (edges % own > 0) == before && (edges >= 2 * own) == after)
            set |= 1u << edges;
    return set;
}

bool gn_shade_earlier_edges(const screen_pass *pass) {
    device *dev = pass->dev;
    const screen_buffers *buffers = &pass->shot->screen;
    if (pass->light_count == 1) return true;
    if (!gn_use_tiles(pass, &buffers->merged, pass->rows)) return false;
    gn_draw_into(&dev->gl, &buffers->losses);
    gl_set_viewport(&dev->gl, tile_viewport(pass, 0, 0));
    gn_bind_texture(&dev->gl, UNIT_INPUT, 0);
    for (int i = 0; i < buffers->lights.count; i++) {
        const screen_light *item = &buffers->lights.items[i];
        for (int before = 0; before < 2; before++) {
            gn_set_blend(&dev->gl, before ? BLEND_ADD : BLEND_NONE); // so the losses need no clear
            if (!shade_kind(pass, item, GN_TILE_NARROW, edges_round(pass, item, before, true), 0))
                return false;
        }
    }
    stage_done(dev, "filter");
    return true;
}

bool gn_finish_edges(const screen_pass *pass) {
    const screen_buffers *buffers = &pass->shot->screen;
    for (int before = 1; before >= 0; before--) {
        unsigned role = GN_FINISHES | (before ? GN_READS_LOSSES : 0u);
        for (int i = 0; i < buffers->lights.count; i++) {
            const screen_light *item = &buffers->lights.items[i];
            for (int kind = GN_TILE_TINTED; kind <= GN_TILE_NARROW; kind++)
                if (!shade_kind(pass, item, kind, edges_round(pass, item, before, false), role))
                    return false;
        }
    }
    stage_done(pass->dev, "filter");
    return true;
}
