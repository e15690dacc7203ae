#include "shadow/scene/mesh.h"

#include "base/keys.h"
#include <string.h>
#include <time.h>

// A buffer that GL has no memory for stays empty. glGetError might take the host's pending error.
static bool upload_buffer(const gl_api *gl, mesh *owner, GLenum target, const void *data,
                          size_t bytes) {
    gl->BindBuffer(target, owner->buffers[target == GL_ELEMENT_ARRAY_BUFFER]);
    gl->BufferData(target, (GLsizeiptr)bytes, data, GL_STATIC_DRAW);
    owner->bytes += bytes;
    GLint size = 0;
    gl->GetBufferParameteriv(target, GL_BUFFER_SIZE, &size);
    return size || !bytes ||
           FAIL(gl->host, GN_OUT_OF_MEMORY, "gn_mesh_create: GL is out of memory for %.0f bytes",
                (double)bytes);
}

// This packs the welded mesh in place, so it comes last.
static bool upload_triangles(const gl_api *gl, welded_mesh *source, mesh *made) {
    made->vertex_count = source->vertex_count;
    made->has_surface = source->surface_offset;
    gl->GenVertexArrays(1, &made->vertex_array);
    gl->GenBuffers(2, made->buffers);
    gl->BindVertexArray(made->vertex_array);

    size_t floats = made->has_surface ? 6 : 3, stride = floats * sizeof(float);
    for (uint32_t i = 0; i < (uint32_t)source->vertex_count; i++)
        memmove(source->vertices + i * floats, welded_row(source, i), stride);
    if (!upload_buffer(gl, made, GL_ARRAY_BUFFER, source->vertices,
                       (size_t)made->vertex_count * stride))
        return false;
    for (GLuint i = 0; i < floats / 3; i++) {
        gl->EnableVertexAttribArray(i);
        gl->VertexAttribPointer(i, 3, GL_FLOAT, 0, (GLint)stride, (void *)(i * sizeof(float[3])));
    }
    for (GLuint i = ATTRIBUTE_INSTANCE; i < ATTRIBUTE_INSTANCE + INSTANCE_ATTRIBUTES; i++) {
        gl->EnableVertexAttribArray(i);
        gl->VertexAttribDivisor(i, 1);
    }

    made->index_size = made->vertex_count < 0xFFFF ? 2 : 4; // WebGL always restarts at 0xFFFF
    char *packed = (char *)source->indices.items;
    for (int i = 0; made->index_size == 2 && i < source->indices.count; i++) {
        uint16_t index = (uint16_t)source->indices.items[i];
        memcpy(packed + 2 * i, &index, sizeof index);
    }
    return upload_buffer(gl, made, GL_ELEMENT_ARRAY_BUFFER, packed,
                         (size_t)source->indices.count * (size_t)made->index_size);
}

static bool upload_unposed(device *dev, const welded_mesh *source, mesh *made) {
    if (!source->skin_offset && !source->morph_offset) return true;
    int count = source->vertex_count;
    double size = (double)count * (BLOCK_MORPHS + source->morph_count);
    if (size >= (double)dev->gl.max_texture_size * GN_TABLE_WIDTH)
        return FAIL(&dev->host, GN_UNSUPPORTED,
                    "gn_mesh_desc.morph_count: %d morphs of %d vertices exceed GL's texture size",
                    source->morph_count, count);
    float4_array rows = {0};
    rows.count = (int)size;
    rows.items = gn_allocate(&dev->host, (size_t)rows.count, sizeof *rows.items);
    if (!rows.items) return false;
    for (int i = 0; i < count; i++) {
        const float *row = welded_row(source, (uint32_t)i);
        float4 skin[2] = {{0, 0, 0, 0}, {0, 0, 0, 0}};
        if (source->skin_offset) memcpy(skin, row + source->skin_offset, sizeof skin);
        rows.items[BLOCK_POSITIONS * count + i] = f4_from(v3_from(row), 1);
        rows.items[BLOCK_JOINTS * count + i] = skin[0];
        rows.items[BLOCK_WEIGHTS * count + i] = skin[1];
        for (int k = 0; k < source->morph_count; k++)
            rows.items[(BLOCK_MORPHS + k) * count + i] =
                f4_from(v3_from(row + source->morph_offset + 3 * k), 0);
    }
    bool ok = gn_table_upload(&dev->gl, &made->unposed, &rows);
    made->bytes += gn_texture_bytes(&made->unposed);
    gn_release(&dev->host, rows.items);
    return ok;
}

static void free_mesh(device *dev, mesh *gone) {
    dev->gl.DeleteVertexArrays(1, &gone->vertex_array);
    dev->gl.DeleteBuffers(2, gone->buffers);
    gn_texture_free(&dev->gl, &gone->unposed);
    gn_shape_free(&dev->host, &gone->form);
    gn_welded_free(&dev->host, &gone->copy);
    gn_adjacency_free(&dev->host, &gone->links);
    *gone = (mesh){.generation = gone->generation};
}

enum { GENERATIONS = (1 << (32 - MESH_SLOT_BITS)) - 1 };

// Each slot of each pool starts at a generation of its own, so that only one in GENERATIONS of
// another context's handles passes. The time tells a pool from an earlier one at its address.
static uint32_t first_generation(mesh_pool *pool, int slot) {
    if (!slot)
        pool->seed = hash_mix(hash_mix((uintptr_t)pool, (uint64_t)time(NULL)), (uint64_t)clock());
    return (uint32_t)(hash_mix(pool->seed, (uint64_t)slot) % GENERATIONS);
}

// Makes sure of a free slot, and of room to list every slot as free, so that removal cannot fail.
static bool reserve_slot(gn_host *host, mesh_pool *pool) {
    if (pool->free_slots.count) return true;
    int slot = pool->slots.count;
    if (slot == 1 << MESH_SLOT_BITS)
        return FAIL(host, GN_BAD_ARGUMENT, "gn_mesh_create: there are %d meshes already", slot);
    mesh empty = {.generation = first_generation(pool, slot)};
    return RESERVE(host, &pool->free_slots, slot + 1) && APPEND(host, &pool->slots, empty) &&
           APPEND(host, &pool->free_slots, slot);
}

uint32_t gn_pool_add(device *dev, mesh_pool *pool, const gn_mesh_desc *desc) {
    if (!reserve_slot(&dev->host, pool)) return 0;
    int slot = pool->free_slots.items[pool->free_slots.count - 1];
    mesh *made = &pool->slots.items[slot];
    welded_mesh source;
    if (gn_weld(&dev->host, desc, &source) && gn_shape_build(&dev->host, &source, &made->form) &&
        upload_unposed(dev, &source, made) && upload_triangles(&dev->gl, &source, made)) {
        made->generation = made->generation % GENERATIONS + 1;
        made->id = made->generation << MESH_SLOT_BITS | (uint32_t)slot;
        pool->free_slots.count--;
        pool->bytes += made->bytes;
    } else {
        free_mesh(dev, made);
    }
    gn_welded_free(&dev->host, &source);
    return made->id;
}

void gn_pool_remove(device *dev, mesh_pool *pool, mesh *gone) {
    pool->bytes -= gone->bytes;
    pool->free_slots.items[pool->free_slots.count++] = (int)mesh_slot(gone->id);
    free_mesh(dev, gone);
}

void gn_pool_free(device *dev, mesh_pool *pool) {
    for (int i = 0; i < pool->slots.count; i++) free_mesh(dev, &pool->slots.items[i]);
    gn_release(&dev->host, pool->slots.items);
    gn_release(&dev->host, pool->free_slots.items);
}
