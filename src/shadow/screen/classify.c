#include "shadow/screen/classify.h"

#include "shaders.h"

enum { PROBES_PER_TILE = GN_TILE / GN_PROBE }; // along a side; one more borders the last tile
enum { MOST_SCREENS = 6 };                     // of bands in one batch

_Static_assert(PROBES_PER_TILE == GN_PATCH / GN_TILES_PER_PATCH, "a patch is whole tiles");

#define PROBE_PIECES LIGHT_PIECES, GLSL_probe_pixels, GLSL_probe_frag
static const program_source probe_program = {"probe", {COVER_PIECES}, {PROBE_PIECES}};
static const program_source patch_probe_program = {
    "probe", {SQUARE_PIECES, GLSL_patch, GLSL_probe_vert}, {PROBE_PIECES}};
static const program_source patch_program = {
    "patch",
    {GLSL_plain_vert, GLSL_cover_vert},
    {GLSL_constants, GLSL_depth, GLSL_probe_pixels, GLSL_patch_depths_frag}};
static const program_source classify_program = {
    "classify", {GLSL_plain_vert, GLSL_cover_vert}, {GLSL_constants, GLSL_classify_frag}};
static const program_source merge_program = {
    "merge", {GLSL_plain_vert, GLSL_cover_vert}, {GLSL_constants, GLSL_merge_frag}};

static rect probes_of_tiles(rect tiles) {
    return (rect){tiles.x * PROBES_PER_TILE, tiles.y * PROBES_PER_TILE,
                  tiles.width * PROBES_PER_TILE + 1, tiles.height * PROBES_PER_TILE + 1};
}

static rect patches_of_tiles(rect tiles) {
    return rect_in_steps(probes_of_tiles(tiles), GN_PATCH);
}

static rect all_patches(const screen_pass *pass) {
    return patches_of_tiles((rect){0, 0, pass->columns, pass->rows});
}

bool gn_resize_tiles(const screen_pass *pass, int lights) {
    const gl_api *gl = &pass->dev->gl;
    screen_buffers *buffers = &pass->shot->screen;
    rect patches = all_patches(pass);
    if (buffers->merged.width == pass->columns && buffers->merged.height == pass->rows)
        lights = int_max(lights, buffers->probes.height / GN_PATCH / patches.height);
    int fitting = int_min(MOST_SCREENS, gl->max_texture_size / GN_PATCH / patches.height);
    int rows = patches.height * int_max(1, int_min(lights, fitting));
    return gn_texture_resize(gl, &buffers->patches, TEXELS_RGBA32UI, 2 * patches.width,
                             2 * patches.height) &&
           gn_texture_resize(gl, &buffers->probes, TEXELS_RGBA8, patches.width * GN_PATCH,
                             rows * GN_PATCH) &&
           gn_texture_resize(gl, &buffers->tiles, TEXELS_RGBA8, pass->columns,
                             rows * GN_TILES_PER_PATCH) &&
           gn_texture_resize(gl, &buffers->merged, TEXELS_RGBA8, pass->columns, pass->rows);
}

int gn_stack_bands(const screen_pass *pass, screen_light *lights, int count) {
    for (int i = 0, top = 0; i < count; i++) {
        rect patches = patches_of_tiles(lights[i].tiles);
        lights[i].lift = top - patches.y;
        top += patches.height;
        if (top * GN_PATCH > pass->shot->screen.probes.height) return i;
    }
    return count;
}

// For a lamp or two, finding the patches to skip costs more than it saves.
static bool needs_patches(const screen_pass *pass) {
    int lamps = 0;
    for (int i = 0; i < pass->light_count; i++) {
        const light *owner = light_of_pass(pass, i);
        lamps += owner->shape.lamp && !owner->maps_skip_outlined &&
                 !box2_is_empty(light_on_screen(owner));
    }
    return lamps > 2 || pass->early_weights & GN_MANY_LIGHTS;
}

bool gn_measure_patches(screen_pass *pass) {
    pass->has_patches = needs_patches(pass);
    if (!pass->has_patches) return true;
    gn_bind_texture(&pass->dev->gl, UNIT_TILES, 0);
    if (!use_program(pass->dev, &patch_program, pass->depth.options)) return false;
    gn_draw_into(&pass->dev->gl, &pass->shot->screen.patches);
    gn_set_blend(&pass->dev->gl, BLEND_NONE);
    gn_use_depth(pass->dev, &pass->shot->depth, &pass->depth);
    cover_viewport(pass->dev);
    stage_done(pass->dev, "patches");
    return true;
}

void gn_draw_patches(const screen_pass *pass, rect tiles, int x, int y, int side) {
    device *dev = pass->dev;
    rect patches = patches_of_tiles(tiles), all = all_patches(pass);
    gl_set_viewport(&dev->gl, (rect){x, y, all.width * side, all.height * side});
    gn_bind_texture(&dev->gl, UNIT_TILES, pass->shot->screen.patches.name);
    set_uniform(dev, "patch_grid", f4(patches.x, patches.y, 2.0 / all.width, 2.0 / all.height));
    draw_squares(dev, patches);
}

static bool probe_lights(const screen_pass *pass, const screen_light *lights, int count) {
    device *dev = pass->dev;
    const program_source *source = pass->has_patches ? &patch_probe_program : &probe_program;
    unsigned options = pass->options & ~(unsigned)GN_CHANNELED;
    gn_bind_texture(&dev->gl, UNIT_INPUT, 0);
    gn_draw_into(&dev->gl, &pass->shot->screen.probes);
    if (pass->has_patches)
        dev->gl.ClearBufferfv(GL_COLOR, 0, (float[4]){GN_SAW_LIGHT + GN_SAW_A_BEND, 0, 0, 0});
    for (const screen_light *item = lights; item < lights + count; item++) {
        if (!use_light_program(pass, source, item, options | item->record.options)) return false;
        set_uniform(dev, "band", f4(item->lift * GN_PATCH, 0, 0, 0));
        if (pass->has_patches)
            gn_draw_patches(pass, item->tiles, 0, item->lift * GN_PATCH, GN_PATCH);
        else
            cover(dev, probes_of_tiles(band_of(item)));
    }
    stage_done(dev, "probe");
    return true;
}

static bool classify_lights(const screen_pass *pass, const screen_light *lights, int count) {
    device *dev = pass->dev;
    gn_bind_texture(&dev->gl, UNIT_TILES, 0);
    gn_draw_into(&dev->gl, tiles_of_lights(pass));
    gn_set_blend(&dev->gl, pass->merges_at_once ? BLEND_MERGE : BLEND_NONE);
    gn_bind_texture(&dev->gl, UNIT_INPUT, pass->shot->screen.probes.name);
    for (const screen_light *item = lights; item < lights + count; item++) {
        if (!use_program(dev, &classify_program, item->record.options & GN_SIZED)) return false;
        rect band = band_of(item), probes = probes_of_tiles(band);
        rect drawn = pass->merges_at_once ? item->tiles : band;
        set_uniform(dev, "placing", f4(band.y - drawn.y, 1 << channel_of(pass, item->owner), 0, 0));
        set_uniform(dev, "probe_bounds",
                    f4(probes.x + 0.5, probes.y + 0.5, probes.x + probes.width - 0.5,
                       probes.y + probes.height - 0.5));
        cover(dev, drawn);
    }
    return true;
}

static bool merge_lights(const screen_pass *pass, const screen_light *lights, int count) {
    device *dev = pass->dev;
    if (!use_program(dev, &merge_program, 0)) return false;
    gn_draw_into(&dev->gl, &pass->shot->screen.merged);
    gn_bind_texture(&dev->gl, UNIT_TILES, pass->shot->screen.tiles.name);
    gn_set_blend(&dev->gl, BLEND_MERGE);
    for (const screen_light *item = lights; item < lights + count; item++) {
        set_uniform(dev, "band", f4(item->lift * GN_TILES_PER_PATCH, 0, 0, 0));
        cover(dev, item->tiles);
    }
    return true;
}

// Each step is taken for all the lights at once, since the next must wait for it.
bool gn_classify(const screen_pass *pass, const screen_light *lights, int count) {
    gn_set_blend(&pass->dev->gl, BLEND_NONE);
    bool ok = probe_lights(pass, lights, count) && classify_lights(pass, lights, count) &&
              (pass->merges_at_once || merge_lights(pass, lights, count));
    stage_done(pass->dev, "classify");
    return ok;
}

bool gn_kind_occurs(unsigned options, int kind) {
    unsigned filter = options >> GN_FILTER_SHIFT;
    switch (kind) {
    case GN_TILE_TINTED:
        return options & GN_GLASS;
    case GN_TILE_MEDIUM:
        return options & GN_SIZED && filter == GN_FILTER_SOFT;
    case GN_TILE_WIDE:
        return options & GN_SIZED && filter != GN_FILTER_SMOOTHIES;
    case GN_TILE_PEELED:
        return options & GN_PEELED;
    default:
        return true;
    }
}

bool gn_may_be_noisy(const screen_pass *pass) {
    const screen_buffers *buffers = &pass->shot->screen;
    for (int i = 0; i < buffers->lights.count; i++)
        if (gn_kind_occurs(buffers->lights.items[i].record.options, GN_TILE_WIDE)) return true;
    return false;
}
