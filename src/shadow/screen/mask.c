#include "shadow/screen/mask.h"

#include "shadow/screen/apply.h"
#include "shadow/screen/blur.h"
#include "shadow/screen/classify.h"
#include "shadow/screen/shade.h"
#include "shadow/screen/weights.h"
#include "shadow/volume/volume.h"

screen_light gn_describe_light(const screen_pass *pass, const light *owner) {
    rect viewport = pass->depth.viewport, padded = tile_viewport(pass, 0, 0);
    box2 tiled = {
        {-1, -1},
        {2.0 * padded.width / viewport.width - 1, 2.0 * padded.height / viewport.height - 1}};
    screen_light item = {
        .owner = owner,
        .tiles = rect_of_cells(light_on_screen(owner), tiled, pass->columns, pass->rows)};
    gn_record_face(pass->shot, owner, owner->faces, &pass->pixel_to_world, &item.record);
    item.record.rows[GN_ROW_CHANNELS] = gn_channels_of(pass, owner);
    for (int i = 1; i < owner->face_count; i++)
        item.record.options |= GN_CUBE | gn_face_options(owner, &owner->faces[i]);
    return item;
}

static bool list_lights(screen_pass *pass, const light *only) {
    screen_buffers *buffers = &pass->shot->screen;
    buffers->lights.count = 0;
    for (int i = 0; i < pass->light_count; i++) {
        const light *owner = light_of_pass(pass, i);
        if (only ? owner != only : owner->given.technique == GN_VOLUME) continue;
        screen_light item = gn_describe_light(pass, owner);
        if (!rect_is_empty(item.tiles) && !APPEND(&pass->dev->host, &buffers->lights, item))
            return false;
    }
    return true;
}

static void prepare_pass(screen_pass *pass) {
    rect viewport = pass->depth.viewport;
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

bool gn_begin_losses(screen_pass *pass) {
    prepare_pass(pass);
    rect viewport = pass->depth.viewport;
    if (!gn_resize_tiles(pass, 1) ||
        !gn_texture_resize(&pass->dev->gl, &pass->shot->screen.losses, TEXELS_RGBA8, viewport.width,
                           viewport.height))
        return false;
    gn_clear_to(&pass->dev->gl, &pass->shot->screen.merged, 0);
    pass->shot->screen.stale_losses = true;
    return true;
}

bool gn_add_map_losses(screen_pass *pass, const light *only) {
    const screen_buffers *buffers = &pass->shot->screen;
    if (!list_lights(pass, only) || !gn_resize_tiles(pass, buffers->lights.count)) return false;
    // The blur of a wide tile reads the losses round it, so those must all be there.
    pass->filters_finish = pass->skips_dark && !gn_may_be_noisy(pass);
    pass->merges_at_once =
        pass->filters_finish || (buffers->lights.count == 1 && !gn_uses_volumes(pass->shot));
    for (int first = 0, size; first < buffers->lights.count; first += size) {
        screen_light *lights = buffers->lights.items + first;
        size = gn_stack_bands(pass, lights, buffers->lights.count - first);
        if (!gn_classify(pass, lights, size) ||
            !(pass->filters_finish || gn_shade_batch(pass, lights, size)))
            return false;
    }
    return !pass->filters_finish || gn_shade_earlier_edges(pass);
}

bool gn_draw_losses(screen_pass *pass) {
    rect in_volumes;
    if (!gn_begin_losses(pass)) return false;
    gn_choose_weighting(pass);
    pass->skips_dark = !pass->early_weights && !pass->target_has_depth &&
                       pass->request->blur == 0 && !gn_uses_volumes(pass->shot);
    return gn_measure_patches(pass) && gn_draw_totals(pass) &&
           gn_add_volume_losses(pass, &in_volumes) && gn_add_map_losses(pass, NULL) &&
           gn_mark_tiles(pass, in_volumes) && (pass->request->blur == 0 || gn_blur_losses(pass));
}
