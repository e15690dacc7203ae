#include "field.h"

static void place_vertex(float round, float up, vec3 position, uint8_t joints[4], vec4 weights) {
    const float angle = 2 * GLM_PIf * round, bone = up * (PIPE_BONES - 1.001f);
    const float radius = 0.12f + 0.02f * sinf(5 * angle) * sinf(20 * up);
    glm_vec3_copy((vec3){radius * cosf(angle), up, radius * sinf(angle)}, position);
    joints[0] = (uint8_t)bone;
    joints[1] = (uint8_t)(joints[0] + 1);
    weights[1] = bone - floorf(bone);
    weights[0] = 1 - weights[1];
}

gn_mesh_desc pipe_create(int segments) {
    const guint round = (guint)segments, vertex_count = round * (round + 1);
    vec3 *positions = g_new(vec3, vertex_count);
    vec4 *weights = g_new0(vec4, vertex_count);
    uint8_t *joints = g_malloc0_n(vertex_count, 4);
    uint32_t *indices = g_new(uint32_t, 6 * round * round);
    for (guint i = 0; i < vertex_count; i++) {
        const guint column = i % round, row = i / round, next = row * round + (column + 1) % round;
        place_vertex((float)column / (float)round, (float)row / (float)round, positions[i],
                     &joints[4 * i], weights[i]);
        const uint32_t quad[6] = {i, i + round, next, next, i + round, next + round};
        if (row < round) memcpy(&indices[6 * i], quad, sizeof quad);
    }
    return (gn_mesh_desc){.positions.data = positions,
                          .vertex_count = (int)vertex_count,
                          .indices.data = indices,
                          .index_count = 6 * segments * segments,
                          .joints.data = joints,
                          .weights.data = weights};
}

void pipe_free(const gn_mesh_desc *pipe) {
    const gn_stream streams[] = {pipe->positions, pipe->indices, pipe->joints, pipe->weights};
    for (size_t i = 0; i < G_N_ELEMENTS(streams); i++) g_free((void *)streams[i].data);
}
