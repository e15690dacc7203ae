// The steps of each pass.
#include "clock.h"
#include "internal.h"

static void render_shadow_maps(renderer *r) {
    gn_frame frame = {.view = r->pose->camera->view,
                      .projection = r->projection[0],
                      .viewport = {0, 0, r->width, r->height},
                      .lights = (const gn_light *)r->lights.lights->data,
                      .light_count = (int)r->lights.lights->len,
                      .casters = r->casters,
                      .caster_count = r->pose->instance_count,
                      .camera = r->settings.camera};
    memcpy(frame.origin, r->pose->origin, sizeof frame.origin);
    const double start = clock_ms(CLOCK_THREAD_CPUTIME_ID);
    renderer_expect(r, gn_render(r->gn, &frame) == GN_OK);
    r->counts.gn_render_cpu_ms = clock_ms(CLOCK_THREAD_CPUTIME_ID) - start;
}

static void begin_canvas(renderer *r, float grey) {
    gl_target_bind(&r->canvas, r->width, r->height, 1, true);
    glClearColor(grey, grey, grey, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    r->picture = &r->canvas;
}

static void draw_depth(renderer *r) {
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    draw_solids(r, SHADER_DEPTH, 0);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    renderer_stage_done(r, "camera depth");
}

// Unbinds the canvas's depth, so that gnomon may read it.
static gn_screen release_depth(renderer *r) {
    glBindFramebuffer(GL_FRAMEBUFFER, r->canvas.colors_only);
    return (gn_screen){.depth_texture = r->canvas.depth,
                       .blur = r->settings.blur * (float)r->width / (float)r->settings.width};
}

static void darken(renderer *r) {
    const gn_screen screen = release_depth(r);
    if (!r->failed) renderer_expect(r, gn_darken(r->gn, &screen) == GN_OK);
}

static void draw_white(renderer *r, unsigned features) {
    begin_canvas(r, 0);
    draw_solids(r, SHADER_LAMBERT, features);
    renderer_stage_done(r, "camera");
}

static void lambert_pass(renderer *r) {
    render_shadow_maps(r);
    draw_white(r, r->settings.path == RENDER_FORWARD ? WITH_GN_SHADOW : 0);
    if (r->settings.path == RENDER_MASK) darken(r);
}

static void shadow_pass(renderer *r) {
    render_shadow_maps(r);
    begin_canvas(r, 1);
    if (r->settings.path == RENDER_FORWARD) {
        draw_solids(r, SHADER_RATIO, WITH_GN_SHADOW);
        renderer_stage_done(r, "camera");
    } else {
        draw_depth(r);
        darken(r);
    }
}

static void inspect_pass(renderer *r, gn_picture picture) {
    shadow_pass(r);
    const gn_screen screen = release_depth(r);
    if (!r->failed) renderer_expect(r, gn_inspect(r->gn, &screen, picture) == GN_OK);
}

static void gbuffer_pass(renderer *r) {
    gl_target_bind(&r->gbuffer, r->width, r->height, GL_TARGET_COLORS, true);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw_solids(r, SHADER_GBUFFER, 0);
    renderer_stage_done(r, "camera");
    r->picture = &r->gbuffer;
    r->picture_attachment = (int)r->settings.pass - RENDER_DEPTH;
}

static void bind_mask(renderer *r) {
    const gn_screen screen = release_depth(r);
    const GLuint mask = r->failed ? 0 : gn_mask(r->gn, &screen);
    renderer_expect(r, mask != 0);
    gl_texture_bind(UNIT_MASK, mask);
    glBindFramebuffer(GL_FRAMEBUFFER, r->canvas.framebuffer);
}

static void resolve(renderer *r) {
    if (r->width == r->settings.width) return;
    gl_target_bind(&r->resolved, r->settings.width, r->settings.height, 1, false);
    gl_texture_bind(UNIT_COLOR, r->canvas.colors[0]);
    draw_screen(r, SHADER_RESOLVE);
    gl_texture_bind(UNIT_COLOR, 0);
    r->picture = &r->resolved;
}

// The mask dims the direct light alone, so it is made from a depth pass and read while shading.
static void lit_pass(renderer *r) {
    const bool masked = r->settings.path == RENDER_MASK;
    set_exposure(r);
    render_shadow_maps(r);
    begin_canvas(r, 0);
    draw_depth(r);
    if (masked) bind_mask(r);

    glDepthMask(GL_FALSE);
    glDepthFunc(GL_EQUAL);
    draw_solids(r, SHADER_LIT, masked ? WITH_MASK : WITH_GN_SHADOW);
    draw_screen(r, SHADER_SKY);
    glDepthFunc(GL_LESS);
    draw_glass(r);
    glDepthMask(GL_TRUE);
    resolve(r);
    renderer_stage_done(r, "camera");
}

void draw_pass(renderer *r) {
    switch (r->settings.pass) {
    case RENDER_LIT:
        lit_pass(r);
        break;
    case RENDER_SHADOW:
        shadow_pass(r);
        break;
    case RENDER_DEPTH:
    case RENDER_NORMAL:
    case RENDER_ALBEDO:
        gbuffer_pass(r);
        break;
    case RENDER_MAPS:
        inspect_pass(r, GN_SHOW_MAPS);
        break;
    case RENDER_CASCADES:
        inspect_pass(r, GN_SHOW_CASCADES);
        break;
    case RENDER_VOLUMES:
        inspect_pass(r, GN_SHOW_VOLUMES);
        break;
    case RENDER_LAMBERT:
        lambert_pass(r);
        break;
    case RENDER_UNSHADOWED:
        draw_white(r, 0);
        break;
    }
}
