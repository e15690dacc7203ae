#include "shadow/volume/volume.h"

#include "shaders.h"
#include "shadow/screen/mask.h"
#include "shadow/screen/weights.h"
#include "shadow/volume/floor.h"
#include "shadow/volume/prisms.h"

static const program_source volume_depth_program = {
    "volume depth", {GLSL_plain_vert, GLSL_cover_vert}, {SURFACE_PIECES, GLSL_volume_depth_frag}};
static const program_source volume_loss_program = {
    "volume loss", {COVER_PIECES}, {SURFACE_PIECES, GLSL_brightness, GLSL_volume_loss_frag}};

// Of the casters that only a map can hold.
static box3 bounds_without_outlines(const caster_set *set) {
    box3 bounds = box3_empty();
    for (int i = 0; i < set->all.count; i++) {
        const caster *item = &set->all.items[i];
        if (!caster_has_outline(item) && caster_casts(item, 0))
            bounds = box3_union(bounds, item->bounds);
    }
    return bounds;
}

void gn_choose_mapped_casters(view *shot) {
    for (int i = 0; i < shot->lights.all.count; i++) {
        light *source = &shot->lights.all.items[i];
        bool skip = source->given.technique == GN_VOLUME && shot->masked && !shot->read_by_host;
        source->changed |= source->maps_skip_outlined != skip;
        source->maps_skip_outlined = skip;
    }
}

bool gn_uses_volumes(const view *shot) {
    for (int i = 0; i < shot->lights.all.count; i++)
        if (shot->lights.all.items[i].given.technique == GN_VOLUME) return true;
    return false;
}

bool gn_prepare_volumes(device *dev, view *shot) {
    gn_choose_mapped_casters(shot);
    if (!gn_uses_volumes(shot)) {
        gn_texture_free(&dev->gl, &shot->volumes.depth_stencil); // the maps have its memory now
        return true;
    }
    shot->volumes.mapped_bounds = bounds_without_outlines(&shot->casters);
    // Later, it would have to wait for the host's whole scene.
    return !shot->masked || gn_fetch_poses(dev, &shot->outlines, &shot->poses);
}

static void attach_depth_stencil(const screen_pass *pass, GLuint name) {
    const gl_api *gl = &pass->dev->gl;
    draw_into_losses(pass);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_TEXTURE_2D, name, 0);
}

static void set_stencil(const gl_api *gl, GLenum test, GLenum on_passing) {
    gl->StencilFuncSeparate(GL_FRONT_AND_BACK, test, 0, 0xFF);
    gl->StencilOpSeparate(GL_FRONT_AND_BACK, GL_KEEP, GL_KEEP, on_passing);
}

// It zeroes the stencil too.
static bool copy_volume_depth(const screen_pass *pass) {
    device *dev = pass->dev;
    const gl_api *gl = &dev->gl;
    if (!use_program(dev, &volume_depth_program, pass->depth.options)) return false;
    vec2 terms = gn_volume_depth_terms(&pass->shot->eye);
    gn_use_depth(dev, &pass->shot->depth, &pass->depth);
    set_uniform(dev, "depth_terms", f4(terms.x, terms.y, 0, 0));
    gl->Enable(GL_DEPTH_TEST);
    gl->DepthFunc(GL_ALWAYS);
    set_stencil(gl, GL_ALWAYS, GL_ZERO);
    cover_viewport(dev);
    gl->DepthMask(false);
    gl->DepthFunc(GL_GREATER);
    stage_done(dev, "volume depth");
    return true;
}

typedef bool volume_step(screen_pass *pass, const light *owner);

// Takes a step for each light, with the depth and a zero stencil attached to the losses.
static bool with_volume_target(screen_pass *pass, volume_step *step) {
    device *dev = pass->dev;
    const gl_api *gl = &dev->gl;
    view *shot = pass->shot;
    texture *target = &shot->volumes.depth_stencil;
    if (!gn_fetch_poses(dev, &shot->outlines, &shot->poses) || !gn_find_floor(pass) ||
        !gn_texture_resize(gl, target, TEXELS_DEPTH24_STENCIL8, shot->screen.losses.width,
                           shot->screen.losses.height))
        return false;
    gn_draw_into(gl, target);
    stencil_state host_state;
    gn_stencil_enter(gl, &host_state);
    bool ok = copy_volume_depth(pass);
    attach_depth_stencil(pass, target->name);
    for (int i = 0; ok && i < pass->light_count; i++) ok = step(pass, light_of_pass(pass, i));
    attach_depth_stencil(pass, 0);
    gn_stencil_leave(gl, &host_state);
    gl->Disable(GL_DEPTH_TEST);
    gl->DepthMask(true);
    return ok;
}

// In pixels.
static rect reach_of_light(const screen_pass *pass, const light *owner) {
    return rect_of_cells(light_on_screen(owner), (box2){{-1, -1}, {1, 1}},
                         pass->depth.viewport.width, pass->depth.viewport.height);
}

static bool count_light(const screen_pass *pass, const light *owner, rect reach) {
    const gl_api *gl = &pass->dev->gl;
    const GLenum features[] = {GL_DEPTH_TEST, GL_SCISSOR_TEST, GL_POLYGON_OFFSET_FILL};
    gn_draw_into(gl, &pass->shot->volumes.depth_stencil);
    gl_set_scissor(gl, reach);
    set_stencil(gl, GL_ALWAYS, GL_KEEP);
    for (int i = 0; i < COUNT_OF(features); i++) gl->Enable(features[i]);
    bool ok = gn_count_prisms(pass, owner);
    for (int i = 0; i < COUNT_OF(features); i++) gl->Disable(features[i]);
    stage_done(pass->dev, "volumes");
    return ok;
}

// Takes the light from the pixels that have a count, and zeroes that for the next light.
static bool darken_counted(const screen_pass *pass, const light *owner, rect reach) {
    device *dev = pass->dev;
    if (!use_program(dev, &volume_loss_program, pass->options | pass->early_weights)) return false;
    draw_into_losses(pass);
    gn_use_depth(dev, &pass->shot->depth, &pass->depth);
    if (pass->early_weights) gn_use_weights(pass, owner);
    set_uniform(dev, "channels", gn_channels_of(pass, owner));
    gn_bind_texture(&dev->gl, UNIT_INPUT, pass->shot->screen.mask.name);
    gn_set_blend(&dev->gl, pass->light_count > 1 ? BLEND_ADD : BLEND_NONE);
    set_stencil(&dev->gl, GL_NOTEQUAL, GL_ZERO);
    cover(dev, reach);
    stage_done(dev, "volume losses");
    return true;
}

static bool shade_volume_light(screen_pass *pass, const light *owner) {
    rect reach = reach_of_light(pass, owner);
    if (owner->given.technique != GN_VOLUME || rect_is_empty(reach)) return true;
    if (!count_light(pass, owner, reach)) return false;
    set_stencil(&pass->dev->gl, GL_EQUAL, GL_KEEP);
    return (box3_is_empty(pass->shot->volumes.mapped_bounds) || gn_add_map_losses(pass, owner)) &&
           darken_counted(pass, owner, reach);
}

bool gn_add_volume_losses(screen_pass *pass, rect *tiles) {
    rect all = {0, 0, 0, 0};
    for (int i = 0; i < pass->light_count; i++) {
        const light *owner = light_of_pass(pass, i);
        if (owner->given.technique != GN_VOLUME) continue;
        rect reach = reach_of_light(pass, owner);
        if (!rect_is_empty(reach)) all = rect_is_empty(all) ? reach : rect_union(all, reach);
    }
    *tiles = rect_in_steps(all, GN_TILE);
    return rect_is_empty(all) || with_volume_target(pass, shade_volume_light);
}

static bool paint_light(screen_pass *pass, const light *owner) {
    // A loss takes its colour away: these show as amber, blue and green.
    static const float4 losses[] = {
        {0, 0.05f, 0.14f, 0}, {0.14f, 0.07f, 0, 0}, {0.12f, 0, 0.1f, 0}};
    gn_set_blend(&pass->dev->gl, BLEND_ADD);
    set_stencil(&pass->dev->gl, GL_ALWAYS, GL_KEEP);
    return gn_paint_prisms(pass, owner,
                           losses[(owner - pass->shot->lights.all.items) % COUNT_OF(losses)]);
}

bool gn_paint_volumes(screen_pass *pass) {
    return with_volume_target(pass, paint_light);
}

void gn_volumes_free(device *dev, volume_buffers *buffers) {
    gn_texture_free(&dev->gl, &buffers->depth_stencil);
    gn_texture_free(&dev->gl, &buffers->under_floor);
    for (int i = 0; i < PRISM_LISTS; i++) gn_release(&dev->host, buffers->corners[i].items);
}
