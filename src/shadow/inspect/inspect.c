#include "shadow/inspect/inspect.h"

#include "shaders.h"
#include "shadow/screen/apply.h"
#include "shadow/screen/mask.h"
#include "shadow/volume/volume.h"

enum { CELL_GAP = 2 }; // pixels round each map

static const program_source show_map_program = {
    "show map", {GLSL_plain_vert, GLSL_cover_vert}, {GLSL_show_map_frag}};
static const program_source show_cascades_program = {
    "show cascades", {GLSL_plain_vert, GLSL_cover_vert}, {LIGHT_PIECES, GLSL_show_cascades_frag}};

// The biggest rectangle of a slot's shape that fits in the middle of a cell.
static rect fit_in_cell(rect slot, rect cell) {
    double scale = lesser((double)(cell.width - 2 * CELL_GAP) / slot.width,
                          (double)(cell.height - 2 * CELL_GAP) / slot.height);
    int width = int_max(1, (int)(slot.width * scale)),
        height = int_max(1, (int)(slot.height * scale));
    return (rect){cell.x + (cell.width - width) / 2, cell.y + (cell.height - height) / 2, width,
                  height};
}

static void show_map(device *dev, const cascade *map, rect cell) {
    rect place = fit_in_cell(map->slot, cell), glass = glass_layer(map, true);
    box2 extent = cascade_extent(map), panes = map->glass_area;
    vec2 size = box2_size(extent);
    set_uniform(dev, "place", f4_from_rect(place));
    set_uniform(dev, "map_slot", f4_from_rect(map->slot));
    set_uniform(dev, "glass_slot", f4_from_rect(glass));
    set_uniform(dev, "glass_area",
                rect_is_empty(glass)
                    ? f4(2, 2, 1, 1)
                    : f4((panes.min.x - extent.min.x) / size.x,
                         (panes.min.y - extent.min.y) / size.y, box2_size(panes).x / size.x,
                         box2_size(panes).y / size.y));
    cover(dev, place);
}

// A grid of the maps, in reading order: light by light, face by face, near to far.
static bool show_maps(const screen_pass *pass, GLuint framebuffer) {
    device *dev = pass->dev;
    rect viewport = pass->depth.viewport;
    int count = 0, shown = 0;
    face_walk walk = faces_of_pass(pass);
    for (const face_maps *maps; (maps = next_face(&walk));) count += maps->cascade_count;
    int columns = (int)ceil(sqrt((double)count * viewport.width / viewport.height));
    columns = int_max(1, int_min(columns, count));
    int rows = int_max(1, divide_up(count, columns));
    columns = int_max(1, divide_up(count, rows));
    int width = viewport.width / columns, height = viewport.height / rows;

    dev->gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gn_bind_texture(&dev->gl, UNIT_SOURCE, 0);
    gn_set_blend(&dev->gl, BLEND_NONE);
    if (!gn_fill(dev, viewport, f4(0.02, 0.03, 0.08, 1)) || !use_program(dev, &show_map_program, 0))
        return false;
    walk = faces_of_pass(pass);
    for (const face_maps *maps; (maps = next_face(&walk));)
        for (int i = 0; i < maps->cascade_count; i++, shown++)
            show_map(dev, &maps->cascades[i],
                     (rect){viewport.x + shown % columns * width,
                            viewport.y + (rows - 1 - shown / columns) * height, width, height});
    return true;
}

static bool paint_cascades(const screen_pass *pass) {
    device *dev = pass->dev;
    draw_into_losses(pass);
    gn_set_blend(&dev->gl, BLEND_NONE);
    for (int i = 0; i < pass->light_count; i++) {
        screen_light item = gn_describe_light(pass, light_of_pass(pass, i));
        unsigned options =
            pass->depth.options | (item.record.options & (GN_LAMP | GN_CASCADED | GN_CUBE));
        if (!use_light_program(pass, &show_cascades_program, &item, options)) return false;
        cover_viewport(dev);
    }
    return true;
}

bool gn_draw_inspection(screen_pass *pass, gn_picture picture, GLuint framebuffer) {
    if (picture == GN_SHOW_MAPS) return show_maps(pass, framebuffer);
    return gn_begin_losses(pass) &&
           (picture == GN_SHOW_CASCADES ? paint_cascades(pass) : gn_paint_volumes(pass)) &&
           gn_mark_tiles(pass, (rect){0, 0, pass->columns, pass->rows}) &&
           gn_apply_losses(pass, framebuffer, pass->depth.viewport.x, pass->depth.viewport.y);
}
