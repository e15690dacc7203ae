#include "shadow/screen/apply.h"

#include "shaders.h"
#include "shadow/screen/classify.h"
#include "shadow/screen/finish.h"
#include "shadow/screen/shade.h"
#include "shadow/screen/tiles.h"
#include "shadow/screen/weights.h"

static const program_source apply_program = {
    "apply", {TILE_PIECES}, {SURFACE_PIECES, GLSL_brightness, GLSL_finish, GLSL_apply_frag}};
static const program_source fill_program = {
    "fill", {GLSL_plain_vert, GLSL_cover_vert}, {GLSL_fill_frag}};

bool gn_fill(device *dev, rect area, float4 colour) {
    if (!use_program(dev, &fill_program, 0)) return false;
    set_uniform(dev, "fill", colour);
    cover(dev, area);
    return true;
}

bool gn_mark_tiles(screen_pass *pass, rect tiles) {
    if (rect_is_empty(tiles)) return true;
    gn_draw_into(&pass->dev->gl, &pass->shot->screen.merged);
    gn_set_blend(&pass->dev->gl, BLEND_MERGE);
    return gn_fill(pass->dev, tiles, f4(GN_TILE_CODE(GN_TILE_DARK, 1) / 255.0, 0, 0, 0));
}

static bool apply_tiles(const screen_pass *pass, tile_set set, unsigned options, unsigned apart) {
    unsigned part = 0;
    do {
        if (!use_program(pass->dev, &apply_program, options | part)) return false;
        if (!pass->target_has_depth) gn_use_depth(pass->dev, &pass->shot->depth, &pass->depth);
        gn_use_finishing(pass);
        gn_draw_tiles(pass, (rect){0, 0, pass->columns, pass->rows}, 0,
                      part_of_tiles(set, apart, part));
    } while ((part = next_choice(part, apart)));
    return true;
}

// Draws the tiles from one kind to another, with the program that suits the last.
static bool apply_kinds(const screen_pass *pass, int least, int most) {
    return apply_tiles(pass, tiles_of_kinds(least, most, ANY_CHANNELS),
                       gn_finishing_options(pass, true) | options_of_kind(most) | GN_READS_LOSSES,
                       pass->late_weights && pass->dev->gl.llvmpipe ? GN_FLAT : 0);
}

static bool apply_filtered(const screen_pass *pass) {
    return apply_kinds(pass, least_filtered_kind(pass), GN_TILE_MEDIUM) &&
           (!gn_may_be_noisy(pass) || apply_kinds(pass, GN_TILE_WIDE, GN_TILE_PEELED));
}

static bool apply_dark(const screen_pass *pass, unsigned channels, bool weighs) {
    return !channels || apply_tiles(pass, tiles_of_kinds(GN_TILE_DARK, GN_TILE_DARK, channels),
                                    gn_finishing_options(pass, weighs), weighs ? GN_FLAT : 0);
}

// Where all the light is lost, its shares do not matter.
static bool fill_dark(const screen_pass *pass) {
    unsigned unweighed = !pass->late_weights           ? ANY_CHANNELS
                         : gn_all_light_is_alike(pass) ? 1u << ((1u << pass->light_count) - 1)
                                                       : 0;
    return apply_dark(pass, ANY_CHANNELS & ~unweighed, true) && apply_dark(pass, unweighed, false);
}

bool gn_apply_losses(screen_pass *pass, GLuint framebuffer, int x, int y) {
    const gl_api *gl = &pass->dev->gl;
    const screen_buffers *buffers = &pass->shot->screen;
    pass->target_viewport = (rect){x, y, pass->depth.viewport.width, pass->depth.viewport.height};
    if (!gn_use_tiles(pass, &buffers->merged, pass->rows)) return false;
    gl->BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl_set_viewport(gl, tile_viewport(pass, x, y));
    gl_set_scissor(gl, pass->target_viewport);
    gl->Enable(GL_SCISSOR_TEST);
    gn_set_blend(gl, BLEND_MULTIPLY_RGB);
    gn_bind_texture(gl, UNIT_SOURCE, 0); // the depth may be attached to the target
    gn_bind_texture(gl, UNIT_INPUT, buffers->losses.name);
    bool ok = (pass->filters_finish ? gn_finish_edges(pass) : apply_filtered(pass)) &&
              (!pass->skips_dark || fill_dark(pass));
    stage_done(pass->dev, "apply");
    return ok;
}

bool gn_draw_mask(screen_pass *pass) {
    if (!resize_mask(pass)) return false;
    gn_clear_to(&pass->dev->gl, &pass->shot->screen.mask, 1);
    return gn_apply_losses(pass, pass->shot->screen.mask.framebuffer, 0, 0);
}
