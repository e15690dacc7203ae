#include "shadow/screen/apply.h"

#include "shaders.h"
#include "shadow/screen/classify.h"
#include "shadow/screen/finish.h"
#include "shadow/screen/shade.h"
#include "shadow/screen/tiles.h"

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

// Draws the tiles from one kind to another, with the program that suits the last.
static bool apply_kinds(const screen_pass *pass, int least, int most) {
    bool dark = most == GN_TILE_DARK;
    unsigned apart = pass->late_weights && (dark || pass->dev->gl.llvmpipe) ? GN_FLAT : 0;
    unsigned options =
        gn_finishing_options(pass) | options_of_kind(most) | (dark ? 0u : GN_READS_LOSSES);
    unsigned part = 0;
    do {
        if (!use_program(pass->dev, &apply_program, options | part)) return false;
        gn_use_finishing(pass);
        gn_draw_tiles(pass, (rect){0, 0, pass->columns, pass->rows}, 0,
                      part_of_tiles(tiles_of_kinds(least, most, ANY_EDGES), apart, part));
    } while ((part = next_choice(part, apart)));
    return true;
}

static bool apply_filtered(const screen_pass *pass) {
    return apply_kinds(pass, least_filtered_kind(pass), GN_TILE_MEDIUM) &&
           (!gn_may_be_noisy(pass) || apply_kinds(pass, GN_TILE_WIDE, GN_TILE_PEELED));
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
              (!pass->skips_dark || apply_kinds(pass, GN_TILE_DARK, GN_TILE_DARK));
    stage_done(pass->dev, "apply");
    return ok;
}

bool gn_draw_mask(screen_pass *pass) {
    if (!resize_mask(pass)) return false;
    gn_clear_to(&pass->dev->gl, &pass->shot->screen.mask, 1);
    return gn_apply_losses(pass, pass->shot->screen.mask.framebuffer, 0, 0);
}
