#include "host.h"

#include "render/clock.h"
#include <probe_glsl.h>
#include <stdalign.h>
#include <stdio.h>

clockid_t host_clock = CLOCK_MONOTONIC;

void host_fail(const char *problem) {
    (void)fprintf(stderr, "gnomon-bench: %s\n", problem);
    exit(EXIT_FAILURE);
}

double host_now_ms(void) {
    glFinish();
    return clock_ms(host_clock);
}

typedef struct counted_block {
    size_t size;
    alignas(max_align_t) char bytes[];
} counted_block;

static void *count_allocation(void *user, void *old, size_t size) {
    host *h = user;
    counted_block *block = old ? (void *)((char *)old - offsetof(counted_block, bytes)) : NULL;
    h->heap_bytes += size - (block ? block->size : 0);
    h->peak_heap_bytes = MAX(h->peak_heap_bytes, h->heap_bytes);
    block = g_realloc(block, size ? sizeof *block + size : 0);
    if (!size) return NULL;
    block->size = size;
    return block->bytes;
}

static void fail_on_log(void *user, gn_result code, const char *text) {
    (void)user;
    (void)code;
    host_fail(text);
}

static void note_stage(void *user, const char *stage) {
    host *h = user;
    if (g_str_equal(stage, "cull")) h->culled_at_ms = clock_ms(CLOCK_THREAD_CPUTIME_ID);
}

GLuint host_program(const host *h, const char *vertex, const char *fragment, bool shadowed) {
    char *sources[] = {g_strconcat(gl_shader_preamble(), vertex, NULL),
                       g_strconcat(gl_shader_preamble(), fragment, NULL)};
    scene_error error;
    const GLuint program =
        gl_program_create(sources[0], shadowed ? gn_glsl(h->gn, sources[1]) : sources[1], &error);
    g_free(sources[0]);
    g_free(sources[1]);
    if (!program) host_fail(error.text);
    if (shadowed) gn_attach(h->gn, program);
    return program;
}

host *host_create(gn_desc desc, int width, int height) {
    host *h = g_new(host, 1);
    *h = (host){.meshes = g_array_new(FALSE, FALSE, sizeof(host_mesh)),
                .casters = g_array_new(FALSE, FALSE, sizeof(gn_caster)),
                .transforms = g_array_new(FALSE, FALSE, sizeof(mat4)),
                .lights = g_array_new(FALSE, FALSE, sizeof(gn_light)),
                .width = width,
                .height = height};
    h->gn = gn_create(&(gn_desc){.quality = desc.quality,
                                 .memory_budget = desc.memory_budget,
                                 .load = headless_load,
                                 .alloc = count_allocation,
                                 .log = fail_on_log,
                                 .stage_done = note_stage,
                                 .user = h});
    h->program = host_program(h, glsl_surface_vert, glsl_surface_frag, false);
    glGenVertexArrays(1, &h->vertex_array);
    glGenBuffers(1, &h->instance_buffer);
    glBindVertexArray(h->vertex_array);
    return h;
}

void host_free(host *h) {
    scene_error error;
    if (!gl_check(&error)) host_fail(error.text);
    gn_destroy(h->gn);
    for (guint i = 0; i < h->meshes->len; i++)
        glDeleteBuffers(2, g_array_index(h->meshes, host_mesh, i).buffers);
    glDeleteBuffers(1, &h->instance_buffer);
    glDeleteVertexArrays(1, &h->vertex_array);
    glDeleteProgram(h->program);
    gl_target_free(&h->target);
    GArray *arrays[] = {h->meshes, h->casters, h->transforms, h->lights};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++) g_array_unref(arrays[i]);
    g_free(h);
}

static void upload(GLenum target, GLuint buffer, const void *data, size_t bytes) {
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)bytes, data, GL_STATIC_DRAW);
}

gn_mesh host_add_mesh(host *h, const gn_mesh_desc *desc) {
    host_mesh mesh = {.handle = gn_mesh_create(h->gn, desc), .index_count = desc->index_count};
    glGenBuffers(2, mesh.buffers);
    upload(GL_ARRAY_BUFFER, mesh.buffers[0], desc->positions.data,
           (size_t)desc->vertex_count * sizeof(vec3));
    upload(GL_ELEMENT_ARRAY_BUFFER, mesh.buffers[1], desc->indices.data,
           (size_t)desc->index_count * sizeof(uint32_t));
    g_array_append_val(h->meshes, mesh);
    return mesh.handle;
}

void host_add_caster(host *h, gn_caster caster, mat4 transform) {
    const void *before = h->transforms->data;
    g_array_append_val(h->casters, caster);
    g_array_append_vals(h->transforms, transform, 1);
    for (guint i = before == h->transforms->data ? h->casters->len - 1 : 0; i < h->casters->len;
         i++)
        g_array_index(h->casters, gn_caster, i).transform = *g_array_index(h->transforms, mat4, i);
}

void host_use_program(const host *h, GLuint program) {
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "view"), 1, GL_FALSE, *h->view);
    glUniformMatrix4fv(glGetUniformLocation(program, "projection"), 1, GL_FALSE, *h->projection);
}

// 0 if the camera does not draw it.
static uint32_t visible_mesh(const host *h, guint index) {
    const gn_caster *caster = &g_array_index(h->casters, gn_caster, index);
    return caster->role == GN_CAST_ONLY || caster->transmit[0] > 0 ? 0 : caster->mesh.id;
}

static void draw_instances(const host *h, const host_mesh *mesh, guint first, guint count) {
    glBindBuffer(GL_ARRAY_BUFFER, mesh->buffers[0]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->buffers[1]);
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, NULL);
    glBindBuffer(GL_ARRAY_BUFFER, h->instance_buffer);
    for (GLuint column = 0; column < 4; column++) {
        glEnableVertexAttribArray(1 + column);
        glVertexAttribDivisor(1 + column, 1);
        glVertexAttribPointer(1 + column, 4, GL_FLOAT, GL_FALSE, sizeof(mat4),
                              (void *)(first * sizeof(mat4) + column * sizeof(vec4)));
    }
    glDrawElementsInstanced(GL_TRIANGLES, mesh->index_count, GL_UNSIGNED_INT, NULL, (int)count);
}

void host_draw_surfaces(const host *h) {
    glEnable(GL_DEPTH_TEST);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    host_use_program(h, h->program);
    upload(GL_ARRAY_BUFFER, h->instance_buffer, h->transforms->data,
           h->transforms->len * sizeof(mat4));
    for (guint first = 0, end = 0; first < h->casters->len; first = end) {
        const uint32_t id = visible_mesh(h, first);
        while (end < h->casters->len && visible_mesh(h, end) == id) end++;
        for (guint i = 0; i < h->meshes->len; i++) {
            const host_mesh *mesh = &g_array_index(h->meshes, host_mesh, i);
            if (mesh->handle.id == id) draw_instances(h, mesh, first, end - first);
        }
    }
    glDisable(GL_DEPTH_TEST);
}

void host_render_shadows(host *h) {
    gn_render(h->gn, &(gn_frame){.view = *h->view,
                                 .projection = *h->projection,
                                 .lights = (void *)h->lights->data,
                                 .light_count = (int)h->lights->len,
                                 .casters = (void *)h->casters->data,
                                 .caster_count = (int)h->casters->len});
}
