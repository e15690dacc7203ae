#include "shadow/maps/queue.h"

#include "shaders.h"

static const program_source caster_program = {
    "caster", {GLSL_constants, GLSL_table, GLSL_caster_vert}, {GLSL_constants, GLSL_caster_frag}};

static const struct {
    GLenum depth_function;
    unsigned options;
    bool writes_colour;
} pass_settings[] = {
    [PASS_CLEAR] = {GL_ALWAYS, 0, false},
    [PASS_WIPE] = {GL_ALWAYS, 0, false},
    [PASS_NEAREST] = {GL_GREATER, 0, false},
    [PASS_FLATTENED] = {GL_GREATER, 0, false},
    [PASS_PEELED] = {GL_GREATER, GN_UNDER_MAP, false},
    [PASS_NEAR_GLASS] = {GL_GREATER, GN_TINTS, true},
    [PASS_FAR_GLASS] = {GL_LESS, GN_OVER_MAP, false},
    [PASS_ALL_GLASS] = {GL_ALWAYS, GN_TINTS | GN_OVER_MAP, true},
};

bool gn_queue_create(device *dev, draw_queue *queue) {
    static const float corners[] = {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0};
    queue->square = gn_pool_add(dev, &queue->own,
                                &(gn_mesh_desc){.positions.data = corners, .vertex_count = 6});
    dev->gl.GenBuffers(1, &queue->instance_buffer);
    return queue->square;
}

void gn_queue_free(device *dev, draw_queue *queue) {
    gn_pool_free(dev, &queue->own);
    dev->gl.DeleteBuffers(1, &queue->instance_buffer);
    gn_release(&dev->host, queue->clearings.items);
    gn_release(&dev->host, queue->passes.items);
    gn_release(&dev->host, queue->draws.items);
    gn_release(&dev->host, queue->instances.items);
    gn_release(&dev->host, queue->candidates.items);
    gn_release(&dev->host, queue->visible.items);
}

void gn_queue_clear(draw_queue *queue) {
    queue->clearings.count = queue->passes.count = queue->draws.count = queue->instances.count = 0;
}

bool gn_queue_pass(gn_host *host, draw_queue *queue, draw_pass pass) {
    pass.first_draw = queue->draws.count;
    pass.draw_count = 0;
    return APPEND(host, &queue->passes, pass);
}

bool gn_queue_instance(gn_host *host, draw_queue *queue, const mat4 *to_clip, const caster *item) {
    if (!RESERVE(host, &queue->instances, queue->instances.count + 1)) return false;
    instance *added = &queue->instances.items[queue->instances.count++];
    caster_look look = item ? item->look : (caster_look){0};
    m4_store_columns(to_clip, added->to_clip);
    added->tint = f4_from(v3_from(look.transmit), look.opacity);
    added->misc = f4(look.alpha_cutoff, item ? item->first_posed : 0, 0, 0);
    return true;
}

bool gn_queue_draw(gn_host *host, draw_queue *queue, draw added) {
    if (!APPEND(host, &queue->draws, added)) return false;
    queue->passes.items[queue->passes.count - 1].draw_count++;
    return true;
}

static void begin_pass(const gl_api *gl, const draw_pass *pass) {
    gl->BindFramebuffer(GL_FRAMEBUFFER, pass->target->framebuffer);
    gl_set_viewport(gl, pass->viewport);
    gl_set_scissor(gl, pass->scissor);
    gl->DepthMask(pass->kind != PASS_ALL_GLASS);
    if (pass->kind == PASS_NEAR_GLASS || pass->kind == PASS_FAR_GLASS) {
        gn_set_colour_mask(gl, true);
        gl->ClearBufferfv(GL_COLOR, 0, (float[4]){1, 1, 1, 1});
        gl->ClearBufferfv(GL_DEPTH, 0, &(float){pass->kind == PASS_FAR_GLASS ? 1.0f : 0.0f});
    }
    gl->DepthFunc(pass_settings[pass->kind].depth_function);
    gn_set_depth_range(gl, pass->kind == PASS_FLATTENED ? 1.0f : 0.0f,
                       pass->kind <= PASS_WIPE ? 0.0f : 1.0f);
    gn_set_colour_mask(gl, pass_settings[pass->kind].writes_colour);
    gn_set_blend(gl, pass->kind == PASS_ALL_GLASS ? BLEND_MULTIPLY : BLEND_NONE);
}

static void draw_custom(device *dev, const draw_pass *pass, const gn_custom *custom, vec3 origin) {
    mat4 to_world = m4_translation(origin), to_clip = m4_multiply(&pass->to_clip, &to_world);
    if (dev->host.desc.row_major) to_clip = m4_transpose(&to_clip);
    float4 columns[4];
    m4_store_columns(&to_clip, columns);
    gn_pass request = {&columns->x, pass_settings[pass->kind].options & GN_TINTS};
    custom->draw(custom->user, &request);
}

static void draw_instances(device *dev, const draw_queue *queue, const draw *item) {
    const gl_api *gl = &dev->gl;
    gl->BindVertexArray(item->source->vertex_array);
    // ES 3.0 has no base instance, so the pointers move instead.
    gl->BindBuffer(GL_ARRAY_BUFFER, queue->instance_buffer);
    for (GLuint i = 0; i < INSTANCE_ATTRIBUTES; i++) {
        size_t offset = (size_t)item->first_instance * sizeof(instance) + i * sizeof(float4);
        gl->VertexAttribPointer(ATTRIBUTE_INSTANCE + i, 4, GL_FLOAT, 0, sizeof(instance),
                                (void *)offset);
    }
    size_t start = (size_t)item->first_index * (size_t)item->source->index_size;
    gl->DrawElementsInstanced(GL_TRIANGLES, item->index_count,
                              item->source->index_size == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT,
                              (void *)start, item->instance_count);
    dev->counters.triangles += (int64_t)item->index_count / 3 * item->instance_count;
}

static bool run_pass(device *dev, const draw_queue *queue, const draw_pass *pass,
                     const texture *posed, vec3 origin) {
    const gl_api *gl = &dev->gl;
    begin_pass(gl, pass);
    const draw *last = NULL;
    for (int i = 0; i < pass->draw_count; i++, dev->counters.draws++) {
        const draw *item = &queue->draws.items[pass->first_draw + i];
        if (!last || item->front_face != last->front_face) {
            gn_set_enabled(gl, GL_CULL_FACE, item->front_face != GL_NONE);
            gl->FrontFace(item->front_face != GL_NONE ? item->front_face : GL_CCW);
        }
        if (item->custom) {
            draw_custom(dev, pass, item->custom, origin);
            for (gl_unit unit = KEPT_UNITS; unit < UNIT_COUNT; unit++) // the host's, perhaps
                gl->BindSampler(gl_unit_number(gl, unit), 0);
            last = NULL;
            continue;
        }
        // The farthest pane's depth is worth no texture reads: a hole in it changes no colour.
        unsigned own = pass->kind == PASS_FAR_GLASS ? item->options & GN_POSED : item->options;
        unsigned options = own | pass_settings[pass->kind].options;
        if (!last || item->options != last->options) {
            if (!use_program(dev, &caster_program, options)) return false;
            set_uniform(dev, "layer_to_map", pass->layer_to_map);
            if (options & GN_POSED) gn_bind_texture(gl, UNIT_INPUT, posed->name);
        }
        if (options & GN_TEXTURED) gn_bind_texture(gl, UNIT_SOURCE, item->texture);
        draw_instances(dev, queue, item);
        last = item;
    }
    return true;
}

static bool queue_clearings(gn_host *host, draw_queue *queue, pass_kind kind,
                            const texture *target) {
    draw squares = {.source = find_mesh(&queue->own, queue->square),
                    .index_count = 6,
                    .first_instance = queue->instances.count};
    double x = 2.0 / target->width, y = 2.0 / target->height;
    for (int i = 0; i < queue->clearings.count; i++) {
        const clearing *item = &queue->clearings.items[i];
        if (item->kind != kind || item->target != target) continue;
        mat4 to_clip = {{{x * item->area.width, 0, 0, x * item->area.x - 1},
                         {0, y * item->area.height, 0, y * item->area.y - 1},
                         {0, 0, 1, 0},
                         {0, 0, 0, 1}}};
        if (!gn_queue_instance(host, queue, &to_clip, NULL)) return false;
        squares.instance_count++;
    }
    rect all = {0, 0, target->width, target->height};
    draw_pass pass = {.kind = kind, .target = target, .viewport = all, .scissor = all};
    return !squares.instance_count ||
           (gn_queue_pass(host, queue, pass) && gn_queue_draw(host, queue, squares));
}

enum { TRIANGLES_PER_START = 3000 }; // fewer are not worth waking llvmpipe's threads for

// The maps take three turns, and then the layers, which read them.
enum { TURN_OF_LAYERS = 3, TURNS = 6 };
static int turn_of(const draw_pass *pass, const atlas *textures) {
    bool layer =
        pass->target == &textures->layer_depths || pass->target == &textures->layer_colours;
    return (layer ? TURN_OF_LAYERS : 0) + (pass->kind == PASS_CLEAR  ? 0
                                           : pass->kind == PASS_WIPE ? 2
                                                                     : 1);
}

bool gn_queue_run(device *dev, draw_queue *queue, const atlas *textures, const texture *posed,
                  vec3 origin) {
    const gl_api *gl = &dev->gl;
    if (!queue->passes.count) return true;
    for (pass_kind kind = PASS_CLEAR; kind <= PASS_WIPE; kind++)
        if (!queue_clearings(&dev->host, queue, kind, &textures->maps) ||
            !queue_clearings(&dev->host, queue, kind, &textures->layer_depths))
            return false;
    gl->BindBuffer(GL_ARRAY_BUFFER, queue->instance_buffer);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(sizeof(instance) * (size_t)queue->instances.count),
                   queue->instances.items, GL_STREAM_DRAW);
    gl->BindSampler(gl_unit_number(gl, UNIT_SOURCE), 0);
    gn_atlas_bind(gl, NULL); // WebGL refuses to draw into a texture that could be read
    gl->Enable(GL_DEPTH_TEST);
    gl->Enable(GL_SCISSOR_TEST);
    bool ok = true;
    int64_t started = dev->counters.triangles;
    for (int turn = 0; turn < TURNS; turn++) {
        if (turn == TURN_OF_LAYERS) gn_bind_texture(gl, UNIT_MAPS, textures->maps.name);
        for (int i = 0; ok && i < queue->passes.count; i++) {
            const draw_pass *pass = &queue->passes.items[i];
            if (turn_of(pass, textures) != turn) continue;
            ok = run_pass(dev, queue, pass, posed, origin);
            if (dev->counters.triangles - started < TRIANGLES_PER_START) continue;
            start_filling(dev);
            started = dev->counters.triangles;
        }
    }
    gl->Disable(GL_DEPTH_TEST);
    gl->Disable(GL_SCISSOR_TEST);
    gl->Disable(GL_CULL_FACE);
    gl->DepthMask(true);
    gn_set_depth_range(gl, 0, 1);
    gn_set_colour_mask(gl, true);
    gn_set_blend(gl, BLEND_NONE);
    return ok;
}
