// Meshes on the GPU, behind handles that know when they are stale.
#pragma once
#include "geometry/adjacency.h"
#include "geometry/shape.h"
#include "shadow/device.h"

enum { ATTRIBUTE_POSITION, ATTRIBUTE_SURFACE, ATTRIBUTE_INSTANCE, INSTANCE_ATTRIBUTES = 6 };
// Blocks of a mesh's `unposed` table, each with a row for each vertex.
enum { BLOCK_POSITIONS, BLOCK_JOINTS, BLOCK_WEIGHTS, BLOCK_MORPHS };

typedef struct mesh {
    uint32_t id; // 0 while the slot is free
    uint32_t generation;
    shape form;
    GLuint vertex_array, buffers[2];
    texture unposed; // only for meshes with joints or morphs
    int vertex_count;
    int index_size; // bytes
    bool has_surface;
    size_t bytes;
    welded_mesh copy; // these two are empty until it needs a silhouette
    adjacency links;
} mesh;

typedef struct mesh_pool {
    ARRAY(mesh) slots;
    int_array free_slots;
    size_t bytes;
    uint64_t seed; // of the slots' first generations
} mesh_pool;

enum { MESH_SLOT_BITS = 20 }; // the rest of an id is the slot's generation

static inline uint32_t mesh_slot(uint32_t id) {
    return id & ((1u << MESH_SLOT_BITS) - 1);
}

// NULL if the handle is zero, stale or another pool's.
static inline mesh *find_mesh(const mesh_pool *pool, uint32_t id) {
    uint32_t slot = mesh_slot(id);
    bool live = id && slot < (uint32_t)pool->slots.count && pool->slots.items[slot].id == id;
    return live ? &pool->slots.items[slot] : NULL;
}

// The new mesh's id, or 0.
uint32_t gn_pool_add(device *dev, mesh_pool *pool, const gn_mesh_desc *desc);
void gn_pool_remove(device *dev, mesh_pool *pool, mesh *gone);
void gn_pool_free(device *dev, mesh_pool *pool);
