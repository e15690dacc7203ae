#include "shadow/screen/classify.h"

#include "shaders.h"

enum { PROBES_PER_TILE = GN_TILE / GN_PROBE }; // along a side; one more borders the last tile

#define PROBE_PIECES                                                                               \
    SURFACE_PIECES, GLSL_face_frag, FILTER_PIECES, GLSL_probe_pixels, GLSL_probe_frag

static const program_source whole_probe_program = {"probe", {COVER_PIECES}, {PROBE_PIECES}};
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

bool gn_resize_tiles(const screen_pass *pass, int slots) {
    const gl_api *gl = &pass->dev->gl;
    screen_buffers *buffers = &pass->shot->screen;
    rect patches =
        rect_in_steps(probes_of_tiles((rect){0, 0, pass->columns, pass->rows}), GN_PATCH);
    int tile_rows = slots * pass->rows;
    if (buffers->tiles.width == pass->columns)
        tile_rows = int_max(tile_rows, buffers->tiles.height);
    return gn_texture_resize(gl, &buffers->patches, TEXELS_RGBA32UI, 2 * patches.width,
                             2 * patches.height) &&
           gn_texture_resize(gl, &buffers->probes, TEXELS_RGBA8, patches.width * GN_PATCH,
                             patches.height * GN_PATCH) &&
           gn_texture_resize(gl, &buffers->tiles, TEXELS_RGBA8, pass->columns, tile_rows) &&
           gn_texture_resize(gl, &buffers->merged, TEXELS_RGBA8, pass->columns, pass->rows);
}

// For a single face, finding the patches to skip costs more than it saves.
static bool needs_patches(const screen_pass *pass) {
    int faces = 0, lamps = 0;
    face_walk walk = faces_of_pass(pass);
    for (const face_maps *maps; (maps = next_face(&walk));) {
        if (walk.owner->maps_skip_outlined || box2_is_empty(maps->reach.screen)) continue;
        faces++;
        lamps += walk.owner->shape.lamp;
    }
    return (faces > 1 && lamps > 0) || pass->early_weights & GN_MANY_LIGHTS;
}

bool gn_measure_patches(screen_pass *pass) {
    pass->has_patches = needs_patches(pass);
    if (!pass->has_patches) return true;
    gn_bind_texture(&pass->dev->gl, UNIT_TILES, 0);
    if (!use_program(pass->dev, &patch_program, pass->depth.options)) return false;
    gn_draw_into(&pass->dev->gl, &pass->shot->screen.patches);
    gn_set_blend(&pass->dev->gl, BLEND_NONE);
    gn_use_depth(pass->dev, &pass->shot->depth, &pass->depth);
    draw_without_vertices(pass->dev, GL_TRIANGLES, 3);
    stage_done(pass->dev, "patches");
    return true;
}

void gn_draw_patches(const screen_pass *pass, rect tiles) {
    device *dev = pass->dev;
    const screen_buffers *buffers = &pass->shot->screen;
    rect patches = rect_in_steps(probes_of_tiles(tiles), GN_PATCH);
    gn_bind_texture(&dev->gl, UNIT_TILES, buffers->patches.name);
    set_uniform(dev, "patch_rect", f4_from_rect(patches));
    set_uniform(
        dev, "patch_scale",
        f4(2.0 * GN_PATCH / buffers->probes.width, 2.0 * GN_PATCH / buffers->probes.height, 0, 0));
    draw_squares(dev, patches);
}

static bool probe_face(const screen_pass *pass, const screen_face *side) {
    device *dev = pass->dev;
    const screen_buffers *buffers = &pass->shot->screen;
    bool by_patch = side->record.options & GN_LAMP && pass->has_patches;
    unsigned options = (pass->options & ~(unsigned)GN_CHANNELED) | side->record.options;
    if (!use_face_program(pass, by_patch ? &patch_probe_program : &whole_probe_program, side,
                          options))
        return false;
    gn_draw_into(&dev->gl, &buffers->probes);
    gn_bind_texture(&dev->gl, UNIT_INPUT, 0);
    if (by_patch) {
        dev->gl.ClearBufferfv(GL_COLOR, 0, (float[4]){GN_SAW_LIGHT, 0, 0, 0});
        gn_draw_patches(pass, side->tiles);
    } else {
        cover(dev, probes_of_tiles(side->tiles));
    }
    stage_done(dev, "probe");
    return true;
}

static bool classify_face(const screen_pass *pass, const screen_face *side, int slot) {
    device *dev = pass->dev;
    rect tiles = side->tiles, probes = probes_of_tiles(tiles);
    if (!use_program(dev, &classify_program, side->record.options & GN_SIZED)) return false;
    set_uniform(dev, "probe_bounds",
                f4(probes.x + 0.5, probes.y + 0.5, probes.x + probes.width - 0.5,
                   probes.y + probes.height - 0.5));
    gn_draw_into(&dev->gl, &pass->shot->screen.tiles);
    gn_bind_texture(&dev->gl, UNIT_INPUT, pass->shot->screen.probes.name);
    set_uniform(dev, "slot", f4(slot * pass->rows, 0, 0, 0));
    tiles.y += slot * pass->rows;
    cover(dev, tiles);
    stage_done(dev, "classify");
    return true;
}

bool gn_classify(const screen_pass *pass, const screen_face *faces, int count) {
    device *dev = pass->dev;
    const screen_buffers *buffers = &pass->shot->screen;
    gn_bind_texture(&dev->gl, UNIT_TILES, 0);
    gn_set_blend(&dev->gl, BLEND_NONE);
    gn_clear_to(&dev->gl, &buffers->tiles, 0);
    for (int i = 0; i < count; i++)
        if (!probe_face(pass, &faces[i]) || !classify_face(pass, &faces[i], i)) return false;
    if (!use_program(dev, &merge_program, pass->options & GN_CHANNELED)) return false;
    float4 channels[GN_FACES_PER_BATCH];
    for (int i = 0; i < count; i++) channels[i] = faces[i].record.rows[GN_ROW_CHANNELS];
    set_uniforms(dev, "slot_channels", channels, count);
    gn_draw_into(&dev->gl, &buffers->merged);
    gn_bind_texture(&dev->gl, UNIT_TILES, buffers->tiles.name);
    gn_set_blend(&dev->gl, BLEND_MAX);
    set_uniform(dev, "slots", f4(count, pass->rows, 0, 0));
    draw_without_vertices(dev, GL_TRIANGLES, 3);
    stage_done(dev, "classify");
    return true;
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
