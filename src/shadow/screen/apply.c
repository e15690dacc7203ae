#include "shadow/screen/apply.h"

#include "shaders.h"
#include "shadow/screen/classify.h"
#include "shadow/screen/weights.h"

static const program_source apply_program = {"apply",
                                             {SQUARE_PIECES, GLSL_tiles, GLSL_apply_vert},
                                             {SURFACE_PIECES, GLSL_brightness, GLSL_apply_frag}};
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
    gn_set_blend(&pass->dev->gl, BLEND_MAX);
    return gn_fill(pass->dev, tiles, f4(GN_TILE_DARK / 255.0, 0, 0, 0));
}

static float4 channel_strengths(const screen_pass *pass) {
    float strengths[4] = {0};
    for (int i = 0; pass->light_count && i < 4; i++) {
        int index = pass->options & GN_CHANNELED ? int_min(i, pass->light_count - 1) : 0;
        strengths[i] = light_of_pass(pass, index)->given.strength;
    }
    return f4(strengths[0], strengths[1], strengths[2], strengths[3]);
}

// Draws the tiles from one kind to another, with the program that suits `kind`.
static bool apply_kinds(const screen_pass *pass, rect viewport, int kind, int least, int most) {
    device *dev = pass->dev;
    unsigned options =
        (pass->late_weights ? pass->options | pass->late_weights : pass->options & GN_LLVMPIPE) |
        (pass->skips_dark ? GN_SKIPS_DARK : 0u) |
        (viewport.x || viewport.y ? GN_OFFSET_TARGET : 0u);
    if (!use_program(dev, &apply_program, options | options_of_kind(kind))) return false;
    set_uniform(dev, "strengths", channel_strengths(pass));
    set_uniform(dev, "target_viewport", f4_from_rect(viewport));
    if (pass->late_weights) {
        gn_use_depth(dev, &pass->shot->depth, &pass->depth);
        gn_use_weights(pass, light_of_pass(pass, 0));
    }
    draw_tiles(pass, (rect){0, 0, pass->columns, pass->rows}, 0, least, most);
    return true;
}

bool gn_apply_losses(const screen_pass *pass, GLuint framebuffer, int x, int y) {
    device *dev = pass->dev;
    const gl_api *gl = &dev->gl;
    const screen_buffers *buffers = &pass->shot->screen;
    rect viewport = {x, y, pass->depth.viewport.width, pass->depth.viewport.height};
    gl->BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl_set_viewport(gl, tile_viewport(pass, x, y));
    gl_set_scissor(gl, viewport);
    gl->Enable(GL_SCISSOR_TEST);
    gn_set_blend(gl, BLEND_MULTIPLY_RGB);
    gn_bind_texture(gl, UNIT_SOURCE, 0);
    gn_bind_texture(gl, UNIT_TILES, buffers->merged.name);
    gn_bind_texture(gl, UNIT_INPUT, buffers->losses.name);
    bool may_be_noisy = false;
    for (int i = 0; i < buffers->lights.count; i++)
        may_be_noisy |= gn_kind_occurs(buffers->lights.items[i].record.options, GN_TILE_WIDE);
    bool plain_apart = least_kind_of(pass) == GN_TILE_PLAIN && pass->skips_dark;
    if (!apply_kinds(pass, viewport, GN_TILE_DARK, plain_apart ? GN_TILE_DARK : GN_TILE_PLAIN,
                     GN_TILE_MEDIUM) ||
        (plain_apart &&
         !apply_kinds(pass, viewport, GN_TILE_PLAIN, GN_TILE_PLAIN, GN_TILE_PLAIN)) ||
        (may_be_noisy && !apply_kinds(pass, viewport, GN_TILE_WIDE, GN_TILE_WIDE, GN_TILE_PEELED)))
        return false;
    stage_done(dev, "apply");
    return true;
}

bool gn_draw_mask(const screen_pass *pass) {
    if (!resize_mask(pass)) return false;
    gn_clear_to(&pass->dev->gl, &pass->shot->screen.mask, 1);
    return gn_apply_losses(pass, pass->shot->screen.mask.framebuffer, 0, 0);
}
