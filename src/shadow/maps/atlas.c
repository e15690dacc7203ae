#include "shadow/maps/atlas.h"

#include "geometry/packer.h"

enum { SCREEN_BYTES_PER_PIXEL = 14 }; // losses, mask, a copy of depth, probes and tiles
enum { VOLUME_BYTES_PER_PIXEL = 4 };  // depth and stencil
enum { NARROWEST_ATLAS = 256, FILTER_TEXELS = 3 };
// Shapes tried for one map in a layout, and maps placed in all the layouts tried at one size.
enum { STRETCHES_TRIED = 6, PLACINGS_TRIED = 128 };
#define USABLE_SHARE 0.98 // of an atlas: rectangles never fill it
#define GLASS_DETAIL 1.0  // texels across a pixel: colours are filtered, and need fewer than edges

double gn_atlas_budget(const gn_desc *desc, rect viewport, int cameras, bool with_volumes) {
    // Rounded, so that dragging a window's edge does not make new textures every frame.
    double pixels = exp2(ceil(8 * log2(rect_area(viewport))) / 8);
    double screen =
        pixels * (SCREEN_BYTES_PER_PIXEL + (with_volumes ? VOLUME_BYTES_PER_PIXEL : 0)) + 3e5;
    double usual = desc->quality == GN_QUALITY_LOW ? 12e6
                   : desc->quality == GN_QUALITY_HIGH
                       ? 192e6
                       : greater(63e6 / cameras - screen, (with_volumes ? 24e6 : 32e6) / cameras);
    double bytes = desc->memory_budget ? (double)desc->memory_budget / cameras - screen : usual;
    double useful = pixels * (desc->quality == GN_QUALITY_HIGH ? 384 : 128) + 1e6;
    return lesser(bytes, useful);
}

// As many texels as a map wants, its apron included.
static vec2 wanted_size(const face_maps *maps, int index, box2 area, double detail) {
    const cascade_box *box = &maps->wanted.boxes[index];
    vec2 size = box2_size(area), inner = box2_size(box->area);
    return (vec2){box->texels.x * size.x / inner.x * detail,
                  box->texels.y * size.y / inner.y * detail};
}

static vec2 map_size(const face_maps *maps, int index) {
    const cascade *map = &maps->cascades[index];
    return wanted_size(maps, index, box2_pad(map->area, map->penumbra, map->penumbra), 1);
}

static vec2 glass_size(const face_maps *maps, int index) {
    box2 area = maps->cascades[index].glass_area;
    return box2_is_empty(area)
               ? (vec2){0, 0}
               : wanted_size(maps, index, area, clamped(GLASS_DETAIL / maps->detail, 0.25, 1));
}

typedef struct atlas_demand {
    double maps, peeled, glass; // texels
    bool smoothies;
} atlas_demand;

static atlas_demand total_demand(const light_set *lights) {
    atlas_demand sum = {0};
    face_walk walk = walk_all_faces(lights);
    for (const face_maps *maps; (maps = next_face(&walk));) {
        for (int i = 0; i < maps->cascade_count; i++) {
            vec2 size = map_size(maps, i), glass = glass_size(maps, i);
            sum.maps += size.x * size.y;
            sum.peeled += maps->peeled ? size.x * size.y : 0;
            sum.smoothies |= maps->cascades[i].has_smoothies;
            sum.glass += 2 * glass.x * glass.y;
        }
    }
    return sum;
}

static int rows_for(const gl_api *gl, double texels, int width) {
    double most = int_min(gl->max_texture_size, PACKER_ROWS * PACKER_CELL_HEIGHT);
    return (int)(clamped(texels / width, NARROWEST_ATLAS / 2.0, most) / PACKER_CELL_HEIGHT) *
           PACKER_CELL_HEIGHT;
}

static bool resize_layer_colours(const gl_api *gl, atlas *textures, int width, int height) {
    texture *colours = &textures->layer_colours;
    if (colours->width == width && colours->height == height) return true;
    if (!gn_texture_resize(gl, colours, TEXELS_RGBA8, width, height)) return false;
    if (width > 1)
        gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D,
                                 textures->layer_depths.name, 0);
    gn_bind_texture(gl, UNIT_INPUT, colours->name);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    return true;
}

// Layers keep their room once they have had it, so that a passing pane does not remake the atlas.
static bool resize_textures(const gl_api *gl, atlas *textures, atlas_demand wanted, double budget,
                            bool *lost) {
    bool colours = wanted.glass > 0 || wanted.smoothies || textures->layer_colours.width > 1;
    bool layers = colours || wanted.peeled > 0 || textures->layer_depths.width > 1;
    double layer_bytes = budget * (colours  ? 0.4
                                   : layers ? 0.25
                                            : 0),
           texels = (budget - layer_bytes) / 2;
    int width = NARROWEST_ATLAS;
    while (2.0 * width * width <= texels && 2 * width <= int_min(gl->max_texture_size, 8192))
        width *= 2;
    int height = rows_for(gl, texels, width), layer_width = layers ? width / 2 : 1;
    int layer_height = layers ? rows_for(gl, layer_bytes / (colours ? 6 : 2), layer_width) : 1;
    *lost = textures->maps.width != width || textures->maps.height != height ||
            textures->layer_depths.height != layer_height ||
            (colours && textures->layer_colours.width <= 1);
    return gn_texture_resize(gl, &textures->maps, TEXELS_DEPTH16, width, height) &&
           gn_texture_resize(gl, &textures->layer_depths, TEXELS_DEPTH16, layer_width,
                             layer_height) &&
           resize_layer_colours(gl, textures, colours ? layer_width : 1,
                                colours ? layer_height : 1);
}

typedef struct placing {
    packer maps, layers;
    double map_shrink, layer_shrink; // of areas
    double most_stretch;             // the logarithm of how far a map's sides may stray
    uint64_t dice;                   // for the stretches; 0: each map first tries none
} placing;

// Scales a size by area, and keeps that area as far as it can within a texture.
static vec2 shrunk_size(vec2 size, double shrink, double most_x, double most_y) {
    double area = size.x * size.y * shrink, width = size.x * sqrt(shrink);
    width = lesser(greater(width, area / most_y), most_x);
    return (vec2){width, lesser(area / width, most_y)};
}

void gn_fit_apron(cascade *map) {
    vec2 extent = box2_size(box2_pad(map->area, map->penumbra, map->penumbra));
    map->apron = map->penumbra +
                 FILTER_TEXELS * greater(extent.x / int_max(map->slot.width - 2 * FILTER_TEXELS, 1),
                                         extent.y / (map->slot.height - 2 * FILTER_TEXELS));
}

static double stretch_to_try(const placing *work, int map, int attempt) {
    if (!work->dice && !attempt) return 1;
    uint64_t roll = hash_mix(work->dice * 64 + (unsigned)map, (unsigned)attempt) & 255;
    return exp(work->most_stretch * ((double)roll / 128 - 1));
}

static bool place_cascade(placing *work, const atlas *textures, face_maps *maps, int index) {
    cascade *map = &maps->cascades[index];
    const texture *layers = &textures->layer_depths,
                  *tightest = maps->peeled ? layers : &textures->maps;
    double shrink = maps->peeled ? lesser(work->map_shrink, work->layer_shrink) : work->map_shrink;
    vec2 size = map_size(maps, index);
    // A map loses less by being stretched than all of them would by shrinking.
    map->slot = (rect){0, 0, 0, 0};
    for (int i = 0; i < STRETCHES_TRIED && rect_is_empty(map->slot); i++) {
        double stretch = stretch_to_try(work, index, i);
        vec2 tried = shrunk_size((vec2){size.x * stretch, size.y / stretch}, shrink,
                                 tightest->width, tightest->height);
        map->slot = gn_packer_place(&work->maps, tried.x, tried.y);
    }
    map->peeled_slot = map->glass_slot = (rect){0, 0, 0, 0};
    if (rect_is_empty(map->slot)) return false;
    gn_fit_apron(map);
    if (maps->peeled) {
        map->peeled_slot = gn_packer_place(&work->layers, map->slot.width, map->slot.height);
        if (map->peeled_slot.height != map->slot.height) return false;
    }
    if (box2_is_empty(map->glass_area)) return true;
    size = shrunk_size(glass_size(maps, index), lesser(shrink, work->layer_shrink), layers->width,
                       layers->height / 2.0);
    map->glass_slot = gn_packer_place(&work->layers, greater(size.x, 32), 2 * greater(size.y, 32));
    return !rect_is_empty(map->glass_slot);
}

// Lists the unplaced cascades, widest first, or all of them.
static bool list_unplaced(gn_host *host, atlas *textures, light_set *lights, bool all) {
    textures->order.count = 0;
    face_walk walk = walk_all_faces(lights);
    for (face_maps *maps; (maps = next_face(&walk));) {
        maps->unplaced |= all;
        int face_number = (int)(walk.owner - lights->all.items) * MAX_FACES + walk.next - 1;
        for (int i = 0; maps->unplaced && i < maps->cascade_count; i++) {
            vec2 size = map_size(maps, i);
            keyed entry = {(uint64_t)(0xFFFF - lesser(greater(size.x, size.y), 0xFFFF)),
                           face_number * MAX_CASCADES + i};
            if (!APPEND(host, &textures->order, entry)) return false;
        }
    }
    return gn_sort(host, &textures->order);
}

static bool try_placing(const atlas *textures, light_set *lights, placing *work) {
    gn_packer_reset(&work->maps, textures->maps.width, textures->maps.height);
    gn_packer_reset(&work->layers, textures->layer_depths.width, textures->layer_depths.height);
    face_walk walk = walk_all_faces(lights);
    for (const face_maps *maps; (maps = next_face(&walk));) {
        for (int i = 0; !maps->unplaced && i < maps->cascade_count; i++) {
            gn_packer_take(&work->maps, maps->cascades[i].slot);
            gn_packer_take(&work->layers, maps->cascades[i].peeled_slot);
            gn_packer_take(&work->layers, maps->cascades[i].glass_slot);
        }
    }
    for (int i = 0; i < textures->order.count; i++) {
        int number = textures->order.items[i].index, face_number = number / MAX_CASCADES;
        face_maps *maps =
            &lights->all.items[face_number / MAX_FACES].faces[face_number % MAX_FACES];
        if (!place_cascade(work, textures, maps, number % MAX_CASCADES)) return false;
    }
    return true;
}

// Tries ever smaller maps, down to a share of their due.
static bool place_shrinking(const atlas *textures, light_set *lights, double layer_shrink,
                            double least) {
    for (int attempt = 0;; attempt++) {
        double share = pow(0.97, attempt * (1 + attempt / 8.0));
        if (share < least) return false;
        // A few big maps leave big gaps, unless their shapes happen to suit each other.
        placing work = {.map_shrink = textures->shrink * share,
                        .layer_shrink = layer_shrink * share,
                        .most_stretch = lesser(0.15 + 0.05 * attempt, 0.4)};
        for (int tries = divide_up(PLACINGS_TRIED, textures->order.count); tries--; work.dice++)
            if (try_placing(textures, lights, &work)) return true;
    }
}

static double share_that_fits(const texture *image, double texels) {
    return lesser(1, USABLE_SHARE * image->width * image->height / greater(texels, 1));
}

bool gn_atlas_place(device *dev, atlas *textures, light_set *lights, double budget) {
    atlas_demand wanted = total_demand(lights);
    bool lost;
    if (!resize_textures(&dev->gl, textures, wanted, budget, &lost) ||
        !list_unplaced(&dev->host, textures, lights, lost))
        return false;
    textures->shrink = share_that_fits(&textures->maps, wanted.maps);
    double layer_shrink = share_that_fits(&textures->layer_depths, wanted.peeled + wanted.glass);
    if (textures->order.count && !place_shrinking(textures, lights, layer_shrink, 0.6)) {
        if (!list_unplaced(&dev->host, textures, lights, true)) return false;
        if (!place_shrinking(textures, lights, layer_shrink, 1e-6))
            return FAIL(&dev->host, GN_OUT_OF_MEMORY,
                        "gn_desc.memory_budget is too small for the %d maps of these lights",
                        textures->order.count);
    }
    face_walk walk = walk_all_faces(lights);
    for (face_maps *maps; (maps = next_face(&walk));) {
        for (int i = 0; i < maps->cascade_count; i++) maps->cascades[i].undrawn |= maps->unplaced;
        dev->counters.refits += maps->unplaced ? maps->cascade_count : 0;
        maps->unplaced = false;
    }
    dev->counters.over_budget = textures->shrink < 0.5;
    return true;
}

void gn_atlas_bind(const gl_api *gl, const atlas *textures) {
    gn_bind_texture(gl, UNIT_MAPS, textures ? textures->maps.name : 0);
    gn_bind_texture(gl, UNIT_LAYER_DEPTHS, textures ? textures->layer_depths.name : 0);
    gn_bind_texture(gl, UNIT_LAYER_COLOURS, textures ? textures->layer_colours.name : 0);
    for (int unit = 0; unit < KEPT_UNITS; unit++)
        gl->BindSampler(gl_unit_number(gl, (gl_unit)unit), 0);
}

void gn_atlas_free(device *dev, atlas *textures) {
    gn_texture_free(&dev->gl, &textures->maps);
    gn_texture_free(&dev->gl, &textures->layer_depths);
    gn_texture_free(&dev->gl, &textures->layer_colours);
    gn_release(&dev->host, textures->order.items);
}
