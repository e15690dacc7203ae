#include "shadow/screen/mask.h"

#include "shaders.h"
#include "shadow/screen/apply.h"
#include "shadow/screen/blur.h"
#include "shadow/screen/classify.h"
#include "shadow/screen/weights.h"
#include "shadow/volume/volume.h"

static const program_source shade_program = {
    "shade",
    {SQUARE_PIECES, GLSL_tiles, GLSL_shade_vert},
    {SURFACE_PIECES, GLSL_face_frag, FILTER_PIECES, GLSL_brightness, GLSL_shade_frag}};

static bool list_faces(screen_pass *pass, const light *only) {
    screen_buffers *buffers = &pass->shot->screen;
    rect viewport = pass->depth.viewport, padded = tile_viewport(pass, 0, 0);
    box2 tiled = {
        {-1, -1},
        {2.0 * padded.width / viewport.width - 1, 2.0 * padded.height / viewport.height - 1}};
    buffers->faces.count = 0;
    face_walk walk = faces_of_pass(pass);
    for (const face_maps *maps; (maps = next_face(&walk));) {
        rect tiles = rect_of_cells(maps->reach.screen, tiled, pass->columns, pass->rows);
        bool wanted = only ? walk.owner == only : walk.owner->given.technique != GN_VOLUME;
        if (!wanted || rect_is_empty(tiles)) continue;
        if (!RESIZE(&pass->dev->host, &buffers->faces, buffers->faces.count + 1)) return false;
        screen_face *added = &buffers->faces.items[buffers->faces.count - 1];
        added->owner = walk.owner;
        added->tiles = tiles;
        gn_record_face(pass->shot, walk.owner, maps, &pass->pixel_to_world, &added->record);
        added->record.rows[GN_ROW_CHANNELS] = gn_channels_of(pass, walk.owner);
    }
    return true;
}

static bool shade_batch(const screen_pass *pass, const screen_face *faces, int count) {
    device *dev = pass->dev;
    const screen_buffers *buffers = &pass->shot->screen;
    gn_draw_into(&dev->gl, &buffers->losses);
    gl_set_viewport(&dev->gl, tile_viewport(pass, 0, 0));
    gn_set_blend(&dev->gl,
                 buffers->faces.count > 1 || pass->light_count > 1 ? BLEND_ADD : BLEND_NONE);
    gn_bind_texture(&dev->gl, UNIT_TILES, buffers->tiles.name);
    gn_bind_texture(&dev->gl, UNIT_INPUT, buffers->mask.name);
    int first = pass->skips_dark ? GN_TILE_TINTED : pass->least_kind;
    for (int kind = first; kind <= GN_TILE_PEELED; kind++) {
        for (int i = 0; i < count; i++) {
            if (!gn_kind_occurs(faces[i].record.options, kind)) continue;
            unsigned own =
                kind <= GN_TILE_DARK ? 0 : faces[i].record.options & ~(unsigned)GN_PEELED;
            if (!use_face_program(pass, &shade_program, &faces[i],
                                  pass->options | pass->early_weights | own |
                                      options_of_kind(kind)))
                return false;
            if (pass->early_weights) gn_use_weights(pass, faces[i].owner);
            draw_tiles(pass, faces[i].tiles, faces[i].lift, kind, kind);
        }
    }
    stage_done(dev, "filter");
    return true;
}

static void prepare_pass(screen_pass *pass) {
    rect viewport = pass->depth.viewport;
    pass->least_kind = GN_TILE_DARK;
    pass->columns = divide_up(viewport.width, GN_TILE);
    pass->rows = divide_up(viewport.height, GN_TILE);
    pass->options = pass->depth.options | options_of_quality(pass->dev->host.desc.quality) |
                    (pass->dev->gl.llvmpipe ? GN_LLVMPIPE : 0u);
    mat4 to_screen = {{{2.0 / viewport.width, 0, 0, -1},
                       {0, 2.0 / viewport.height, 0, -1},
                       {0, 0, 1, 0},
                       {0, 0, 0, 1}}};
    pass->pixel_to_world = m4_multiply(&pass->shot->eye.from_screen, &to_screen);
}

bool gn_clear_losses(screen_pass *pass) {
    prepare_pass(pass);
    rect viewport = pass->depth.viewport;
    if (!gn_resize_tiles(pass, 1) ||
        !gn_texture_resize(&pass->dev->gl, &pass->shot->screen.losses, TEXELS_RGBA8, viewport.width,
                           viewport.height))
        return false;
    gn_clear_to(&pass->dev->gl, &pass->shot->screen.merged, 0);
    gn_clear_to(&pass->dev->gl, &pass->shot->screen.losses, 0);
    return true;
}

bool gn_add_map_losses(screen_pass *pass, const light *only) {
    const screen_buffers *buffers = &pass->shot->screen;
    if (!list_faces(pass, only) || !gn_resize_tiles(pass, buffers->faces.count)) return false;
    for (int first = 0, size; first < buffers->faces.count; first += size) {
        screen_face *faces = buffers->faces.items + first;
        size = gn_stack_bands(pass, faces, buffers->faces.count - first);
        if (!gn_classify(pass, faces, size) || !shade_batch(pass, faces, size)) return false;
    }
    return true;
}

bool gn_draw_losses(screen_pass *pass) {
    rect in_volumes;
    if (!gn_clear_losses(pass)) return false;
    gn_choose_weighting(pass);
    pass->skips_dark =
        !pass->early_weights && pass->request->blur == 0 && !gn_uses_volumes(pass->shot);
    if (pass->early_weights || (pass->late_weights && pass->skips_dark))
        pass->least_kind = GN_TILE_PLAIN;
    return gn_measure_patches(pass) && gn_draw_totals(pass) &&
           gn_add_volume_losses(pass, &in_volumes) && gn_add_map_losses(pass, NULL) &&
           gn_mark_tiles(pass, in_volumes) && (pass->request->blur == 0 || gn_blur_losses(pass));
}
