#include "shadow/maps/cull.h"

// Meshes with fewer chunks are better instanced whole; gaps shorter than this are better drawn.
enum { CHUNKS_WORTH_CULLING = 16, CHUNK_GAP = 2 };
#define DETAIL_TOLERANCE 0.25 // texels; the bias allows for as much

// Casters with equal keys can be drawn together. The texture and the mesh are in the high bits.
enum { KEY_LEVEL = 7, KEY_MIRRORED = 8, KEY_SEEN_FROM_INSIDE = 16, KEY_OPTIONS_SHIFT = 5 };
enum { KEY_MESH_SHIFT = 8, KEY_TEXTURE_SHIFT = 32 };

typedef struct culling {
    device *dev;
    draw_queue *queue;
    const view *shot;
    const cull_region *region;
    const draw_pass *pass;
    double tolerance; // in light space
} culling;

static bool in_region(const void *user, box3 bounds) {
    const cull_region *region = user;
    box2 footprint = gn_face_footprint(region->side, bounds);
    if (!box2_meets(footprint, region->extent)) return false;
    if (region->above > -HUGE_VAL &&
        gn_face_highest(region->side, region->extent, bounds) <= region->above)
        return false;
    if (!region->dirty) return true;
    rect cells = gn_dirty_needed(region->dirty, dirty_cells(footprint, region->extent));
    for (int i = 0; i < region->patch; i++)
        if (rect_holds(region->dirty->patches[i], cells)) return false; // drawn whole already
    return gn_dirty_touches(region->dirty, cells, region->dirty->patches[region->patch]);
}

static bool belongs_in_pass(const culling *work, const caster *item) {
    pass_kind kind = work->pass->kind;
    if (item->glass != (kind >= PASS_NEAR_GLASS) || (item->custom && kind == PASS_PEELED))
        return false;
    if (work->region->skips_outlined && caster_has_outline(item)) return false;
    return work->region->from_camera ? item->look.role != GN_CAST_ONLY
                                     : caster_casts(item, work->region->ignored_layers);
}

static uint64_t batch_key(const culling *work, const caster *item, const mesh *source) {
    const face *side = work->region->side;
    bool textured = item->glass || item->look.alpha_cutoff > 0;
    unsigned options = (item->look.pose ? GN_POSED : 0u) | (textured ? GN_CUT_OUT : 0u) |
                       (textured && source->has_surface ? GN_SURFACE : 0u);
    double scale = gn_face_scale_at(side, item->bounds); // 0 if the lamp is within its bounds
    int level = gn_shape_level(&source->form, work->tolerance * scale / item->scale);
    return (uint64_t)(textured ? item->look.texture : 0) << KEY_TEXTURE_SHIFT |
           mesh_slot(source->id) << KEY_MESH_SHIFT | options << KEY_OPTIONS_SHIFT |
           (scale == 0 || textured ? KEY_SEEN_FROM_INSIDE : 0u) |
           (item->mirrored ? KEY_MIRRORED : 0u) | (unsigned)level;
}

static bool gather_visible(const culling *work) {
    gn_host *host = &work->dev->host;
    const caster_set *set = &work->shot->casters;
    keyed_array *visible = &work->queue->visible;
    visible->count = 0;
    caster_walk walk = {set, in_region, work->region, 0};
    for (const caster *item; (item = gn_next_caster(&walk));) {
        if (!belongs_in_pass(work, item)) continue;
        work->dev->counters.casters_drawn++;
        if (item->custom && !gn_queue_draw(host, work->queue, (draw){.custom = item->custom}))
            return false;
        const mesh *source = find_mesh(work->shot->meshes, item->look.mesh);
        if (!source) continue;
        keyed entry = {batch_key(work, item, source), (int)(item - set->all.items)};
        if (!APPEND(host, visible, entry)) return false;
    }
    return gn_sort(host, visible);
}

// Draws the runs of a part's chunks that lie in the region.
static bool queue_chunks(const culling *work, const caster *item, const shape_part *part,
                         draw run) {
    mat4 to_world = gn_caster_to_world(item, work->shot->row_major);
    const shape_chunk *chunks = run.source->form.chunks.items + part->first_chunk;
    run.index_count = 0;
    for (int i = 0, gap = 0; i <= part->chunk_count; i++) {
        if (i < part->chunk_count &&
            in_region(work->region, box3_transform(chunks[i].bounds, &to_world))) {
            if (!run.index_count) run.first_index = chunks[i].first_index;
            run.index_count = chunks[i].first_index + chunks[i].index_count - run.first_index;
            gap = 0;
        } else if (run.index_count && (++gap >= CHUNK_GAP || i == part->chunk_count)) {
            if (!gn_queue_draw(&work->dev->host, work->queue, run)) return false;
            run.index_count = 0;
        }
    }
    return true;
}

static GLenum front_face_of(const culling *work, uint64_t key, int part) {
    // Most hosts cull back faces, and a survey that did not would see through no wall that they do.
    bool culled =
        work->region->from_camera || (part == PART_CLOSED && !(key & KEY_SEEN_FROM_INSIDE));
    bool mirrored = key & KEY_MIRRORED;
    if (work->region->from_camera) mirrored ^= camera_is_mirrored(&work->shot->eye);
    return !culled ? GL_NONE : mirrored ? GL_CW : GL_CCW;
}

static bool queue_batch(const culling *work, const keyed *entries, int count) {
    gn_host *host = &work->dev->host;
    const caster *all = work->shot->casters.all.items, *first = &all[entries->index];
    uint64_t key = entries->key;
    draw batch = {.source = &work->shot->meshes->slots.items[mesh_slot(first->look.mesh)],
                  .first_instance = work->queue->instances.count,
                  .instance_count = count,
                  .options = key >> KEY_OPTIONS_SHIFT & (GN_POSED | GN_SURFACE | GN_CUT_OUT),
                  .texture = (GLuint)(key >> KEY_TEXTURE_SHIFT)};
    batch.options |= batch.texture ? GN_TEXTURED : 0u;
    for (int i = 0; i < count; i++) {
        const caster *item = &all[entries[i].index];
        mat4 to_world = gn_caster_to_world(item, work->shot->row_major);
        mat4 to_clip = m4_multiply(&work->pass->to_clip, &to_world);
        if (!gn_queue_instance(host, work->queue, &to_clip, item)) return false;
    }
    for (int p = 0; p < PART_COUNT; p++) {
        const shape_part *part = &batch.source->form.levels[key & KEY_LEVEL].parts[p];
        batch.front_face = front_face_of(work, key, p);
        batch.first_index = part->first_index;
        batch.index_count = part->index_count;
        if (part->chunk_count < CHUNKS_WORTH_CULLING * count || first->look.pose) {
            if (part->index_count && !gn_queue_draw(host, work->queue, batch)) return false;
            continue;
        }
        draw one = batch;
        one.instance_count = 1;
        for (int i = 0; i < count; i++, one.first_instance++)
            if (!queue_chunks(work, &all[entries[i].index], part, one)) return false;
    }
    return true;
}

bool gn_queue_casters(device *dev, draw_queue *queue, const view *shot, const cull_region *region,
                      draw_pass pass) {
    vec2 size = box2_size(region->extent);
    double texel = lesser(size.x / pass.viewport.width, size.y / pass.viewport.height);
    culling work = {dev, queue, shot, region, &pass, DETAIL_TOLERANCE * texel};
    if (!gn_queue_pass(&dev->host, queue, pass) || !gather_visible(&work)) return false;
    const keyed *entries = queue->visible.items;
    for (int first = 0, end = 0; first < queue->visible.count; first = end) {
        while (end < queue->visible.count && entries[end].key == entries[first].key) end++;
        if (!queue_batch(&work, entries + first, end - first)) return false;
    }
    return true;
}
