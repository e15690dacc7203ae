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
    int patch;        // of the dirty region
} culling;

static bool in_patch(const culling *work, rect cells) {
    return gn_dirty_draws(work->region->dirty, work->patch, cells);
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
    keyed_array *visible = &work->queue->visible;
    visible->count = 0;
    for (int i = 0; i < work->queue->candidates.count; i++) {
        candidate found = work->queue->candidates.items[i];
        const caster *item = &work->shot->casters.all.items[found.index];
        if (!in_patch(work, found.cells) || !belongs_in_pass(work, item)) continue;
        work->dev->counters.casters_drawn++;
        if (item->custom && !gn_queue_draw(host, work->queue, (draw){.custom = item->custom}))
            return false;
        const mesh *source = find_mesh(work->shot->meshes, item->look.mesh);
        if (!source) continue;
        keyed entry = {batch_key(work, item, source), found.index};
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
            in_patch(work,
                     cells_under(work->region, box3_transform(chunks[i].bounds, &to_world)))) {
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

static bool queue_patch(const culling *work) {
    if (!gather_visible(work)) return false;
    const keyed_array *visible = &work->queue->visible;
    for (int first = 0, end = 0; first < visible->count; first = end) {
        while (end < visible->count && visible->items[end].key == visible->items[first].key) end++;
        if (!queue_batch(work, visible->items + first, end - first)) return false;
    }
    return true;
}

bool gn_queue_casters(device *dev, draw_queue *queue, const view *shot, const cull_region *region,
                      draw_pass pass) {
    vec2 size = box2_size(region->extent);
    double texel = lesser(size.x / pass.viewport.width, size.y / pass.viewport.height);
    culling work = {dev, queue, shot, region, &pass, DETAIL_TOLERANCE * texel, 0};
    if (!gn_find_candidates(&dev->host, &shot->casters, region, &queue->candidates)) return false;
    for (; work.patch < region->dirty->patch_count; work.patch++) {
        pass.scissor = texels_of_cells(pass.viewport, region->dirty->patches[work.patch]);
        if (!gn_queue_pass(&dev->host, queue, pass) || !queue_patch(&work)) return false;
    }
    return true;
}
