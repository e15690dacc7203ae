#include "shadow/maps/maps.h"

#include "shadow/maps/cull.h"

#define HOLE_MARGIN 0.02 // of a finer map's size: neighbouring pixels may share a cascade

_Static_assert(MAX_DIRTY_HOLES == MAX_CASCADES - 1, "each finer cascade is a hole");

// One cascade being drawn.
typedef struct map_job {
    device *dev;
    draw_queue *queue;
    const view *shot;
    const cascade *map;
    cull_region region;
    dirty_region dirty;
    box2 changed; // round all changes, those of glass too
} map_job;

// Takes an area of light space, and heights from `low` to `top`, to the clip volume.
static mat4 clip_matrix(const face *side, box2 area, double low, double top) {
    vec2 size = box2_size(area);
    mat4 crop = {{{2 / size.x, 0, 0, -(area.min.x + area.max.x) / size.x},
                  {0, 2 / size.y, 0, -(area.min.y + area.max.y) / size.y},
                  {0, 0, 2 / (top - low), -(top + low) / (top - low)},
                  {0, 0, 0, 1}}};
    return m4_multiply(&crop, &side->to_light);
}

static bool queue_clear(const map_job *job, pass_kind kind, const texture *target, rect slot,
                        rect cells) {
    clearing added = {kind, target, texels_of_cells(slot, cells)};
    return rect_is_empty(cells) || APPEND(&job->dev->host, &job->queue->clearings, added);
}

static bool queue_clears(const map_job *job, const texture *target, rect slot) {
    dirty_region left = job->dirty;
    for (rect cells; !rect_is_empty(cells = gn_dirty_take(&left));)
        if (!queue_clear(job, PASS_CLEAR, target, slot, cells)) return false;
    return true;
}

// From the pixels of a layer's slot, which shows `area`, to the 0..1 of the maps' atlas.
static float4 layer_to_map(const map_job *job, rect slot, box2 area) {
    const texture *maps = &job->shot->textures.maps;
    box2 extent = cascade_extent(job->map);
    rect map = job->map->slot;
    vec2 density = {map.width / box2_size(extent).x, map.height / box2_size(extent).y};
    vec2 scale = {density.x * box2_size(area).x / slot.width,
                  density.y * box2_size(area).y / slot.height};
    return f4(scale.x / maps->width, scale.y / maps->height,
              (map.x + (area.min.x - extent.min.x) * density.x - slot.x * scale.x) / maps->width,
              (map.y + (area.min.y - extent.min.y) * density.y - slot.y * scale.y) / maps->height);
}

static draw_pass pass_into(const map_job *job, pass_kind kind, const texture *target, rect slot,
                           box2 area) {
    return (draw_pass){.kind = kind,
                       .target = target,
                       .viewport = slot,
                       .to_clip = clip_matrix(job->region.side, area, job->map->low, job->map->top),
                       .layer_to_map = layer_to_map(job, slot, area)};
}

// What the top of the map cut off is drawn again with all of its depth squeezed onto the top.
// This is depth clamping, which ES lacks.
static bool queue_flattened(const map_job *job) {
    const face *side = job->region.side;
    const cascade *map = job->map;
    cull_region region = job->region;
    region.above = map->top;
    double range = map->top - map->low;
    double summit = side->light.lamp
                        ? 1e3 * map->top
                        : box3_span(job->shot->casters.bounds, side->to_light.row[2]).y;
    draw_pass pass =
        pass_into(job, PASS_FLATTENED, &job->shot->textures.maps, map->slot, region.extent);
    pass.to_clip = clip_matrix(side, region.extent, map->top - 1e-3 * range,
                               greater(summit, map->top) + range);
    return gn_queue_casters(job->dev, job->queue, job->shot, &region, pass);
}

// Casters that reach into a hole are wiped from it, lest a part of them outlast a move.
static bool queue_wipes(const map_job *job, const texture *target, rect slot) {
    const dirty_region *dirty = &job->dirty;
    for (int i = 0; i < dirty->patch_count; i++)
        for (int k = 0; k < dirty->hole_count; k++)
            if (!queue_clear(job, PASS_WIPE, target, slot,
                             rect_overlap(dirty->patches[i], dirty->holes[k])))
                return false;
    return true;
}

static bool queue_opaque(const map_job *job, pass_kind kind, const texture *target, rect slot) {
    return queue_clears(job, target, slot) &&
           gn_queue_casters(job->dev, job->queue, job->shot, &job->region,
                            pass_into(job, kind, target, slot, job->region.extent)) &&
           (kind != PASS_NEAREST || !job->map->flattens || queue_flattened(job)) &&
           queue_wipes(job, target, slot);
}

// Panes multiply, so these layers take a single patch, all of which is cleared.
static bool queue_glass(const map_job *job) {
    cull_region region = job->region;
    set_extent(&region, job->map->glass_area);
    dirty_region dirty = {0};
    region.dirty = &dirty;
    // A layer's texel also depends on the map's texel under its centre.
    box2 changed = box2_pad(job->changed, job->map->apron, job->map->apron);
    gn_dirty_add(&dirty, grid_cells(&region.grid, changed));
    for (pass_kind kind = PASS_NEAR_GLASS; kind <= PASS_ALL_GLASS; kind++) {
        rect slot = glass_layer(job->map, kind != PASS_NEAR_GLASS);
        draw_pass pass =
            pass_into(job, kind, &job->shot->textures.layer_colours, slot, region.extent);
        if (!gn_queue_casters(job->dev, job->queue, job->shot, &region, pass)) return false;
    }
    return true;
}

static void mark_changed(map_job *job, box2 footprint, bool glass) {
    if (!box2_meets(footprint, job->region.extent)) return;
    if (box2_meets(footprint, job->map->glass_area))
        job->changed = box2_union(job->changed, footprint);
    if (!glass)
        gn_dirty_add(&job->dirty,
                     gn_dirty_needed(&job->dirty, grid_cells(&job->region.grid, footprint)));
}

static bool queue_cascade(map_job *job) {
    const cascade *map = job->map;
    bool undrawn = map->undrawn;
    const atlas *textures = &job->shot->textures;
    const caster_set *casters = &job->shot->casters;
    job->changed = undrawn ? map->glass_area : box2_empty();
    if (undrawn) gn_dirty_add(&job->dirty, all_cells());
    for (int i = 0; !undrawn && i < casters->changes.count; i++)
        mark_changed(job, casters->changes.items[i].footprint, casters->changes.items[i].glass);
    bool ok = !job->dirty.patch_count ||
              (queue_opaque(job, PASS_NEAREST, &textures->maps, map->slot) &&
               (rect_is_empty(map->peeled_slot) || map->has_smoothies ||
                queue_opaque(job, PASS_PEELED, &textures->layer_depths, map->peeled_slot)));
    return ok && (rect_is_empty(map->glass_slot) || queue_glass(job));
}

// Where a finer cascade answers, this one is not read.
static void find_holes(map_job *job, const cascade *finest) {
    double apron = job->map->apron;
    vec2 size = box2_size(job->region.extent);
    for (const cascade *finer = finest; finer < job->map; finer++) {
        box2 hole = box2_pad(box2_loosen(finer->area, -HOLE_MARGIN), -apron - size.x / DIRTY_GRID,
                             -apron - size.y / DIRTY_GRID);
        job->dirty.holes[job->dirty.hole_count++] =
            rect_of_cells(hole, job->region.extent, DIRTY_GRID, DIRTY_GRID);
    }
}

static bool queue_face(map_job *job, const light *owner, face_maps *maps) {
    job->region = (cull_region){.side = &maps->side,
                                .dirty = &job->dirty,
                                .above = -HUGE_VAL,
                                .ignored_layers = owner->given.ignored_layers,
                                .skips_outlined = owner->maps_skip_outlined};
    for (int i = 0; i < maps->cascade_count; i++) {
        job->map = &maps->cascades[i];
        set_extent(&job->region, cascade_extent(job->map));
        job->dirty = (dirty_region){0};
        find_holes(job, maps->cascades);
        int passes_before = job->queue->passes.count;
        if (!queue_cascade(job)) return false;
        maps->cascades[i].redrawn = job->queue->passes.count > passes_before;
        maps->cascades[i].undrawn = false;
    }
    return true;
}

static void project_changes(caster_set *casters, const face *side, uint32_t ignored_layers) {
    for (int i = 0; i < casters->changes.count; i++) {
        change *moved = &casters->changes.items[i];
        moved->footprint =
            moved->layers & ignored_layers
                ? box2_empty()
                : gn_face_turned_footprint(side, moved->own_bounds, &moved->to_world);
    }
}

bool gn_draw_maps(device *dev, draw_queue *queue, view *shot) {
    gn_queue_clear(queue);
    map_job job = {.dev = dev, .queue = queue, .shot = shot};
    face_walk walk = walk_all_faces(&shot->lights);
    for (face_maps *maps; (maps = next_face(&walk));) {
        if (maps->cascade_count && !maps->cascades->undrawn)
            project_changes(&shot->casters, &maps->side, walk.owner->given.ignored_layers);
        if (!queue_face(&job, walk.owner, maps)) return false;
    }
    shot->casters.changes.count = 0;
    stage_done(dev, "cull");
    bool ok = gn_queue_run(dev, queue, &shot->textures, &shot->poses.posed, shot->origin);
    stage_done(dev, "maps");
    return ok;
}

bool gn_survey_casters(device *dev, draw_queue *queue, view *shot) {
    texture *depth = &shot->seen.own_depth;
    rect all = {0, 0, 3 * GN_SURVEY_COLUMNS, 3 * GN_SURVEY_ROWS};
    if (!gn_texture_resize(&dev->gl, depth, TEXELS_DEPTH32F, all.width, all.height)) return false;
    // To culling, the camera is one more face.
    const camera *eye = &shot->eye;
    face side = {.light = {.lamp = eye->perspective, .position = eye->eye, .range = HUGE_VAL},
                 .to_light = eye->to_screen};
    dirty_region everything = {0};
    gn_dirty_add(&everything, all_cells());
    cull_region region = {
        .side = &side, .dirty = &everything, .above = -HUGE_VAL, .from_camera = true};
    set_extent(&region, (box2){{-1, -1}, {1, 1}});
    draw_pass pass = {.kind = PASS_NEAREST,
                      .target = depth,
                      .viewport = all,
                      .to_clip = clip_matrix(&side, region.extent, 0, 1)};
    gn_draw_into(&dev->gl, depth);
    dev->gl.ClearBufferfv(GL_DEPTH, 0, &(float){0});
    gn_queue_clear(queue);
    depth_source source =
        gn_window_depth(depth->name, TEXELS_DEPTH24, all, true, eye, shot->shadow_distance);
    return gn_queue_casters(dev, queue, shot, &region, pass) &&
           gn_queue_run(dev, queue, &shot->textures, &shot->poses.posed, shot->origin) &&
           gn_survey_ask(dev, &shot->seen, &shot->depth, &source, eye, shot->viewport);
}
