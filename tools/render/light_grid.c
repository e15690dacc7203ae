// A grid of cubes in world space, each listing the lights that reach it, so that a pixel pays
// only for those. It spans the lights that have a range; the others are in every list.
#include "internal.h"

enum {
    MAX_CELLS_A_SIDE = 32,
    MAX_ENTRIES = 1 << 19,
    COUNT_BITS = 11 // as in lights.glsl
};

typedef struct entry {
    int cell, light;
} entry;

static void span_lights(light_grid *grid, const gn_light *lights, int count) {
    vec3 box[2], size = GLM_VEC3_ONE_INIT;
    glm_aabb_invalidate(box);
    for (int i = 0; i < count; i++)
        for (int axis = 0; axis < 3 && lights[i].range > 0; axis++) {
            box[0][axis] = fminf(box[0][axis], lights[i].position[axis] - lights[i].range);
            box[1][axis] = fmaxf(box[1][axis], lights[i].position[axis] + lights[i].range);
        }
    const bool any = box[0][0] < box[1][0];
    const float side = any ? fminf(MAX_CELLS_A_SIDE, cbrtf((float)MAX_ENTRIES / (float)count)) : 1;
    if (any) glm_vec3_sub(box[1], box[0], size);
    glm_vec3_copy(any ? box[0] : GLM_VEC3_ZERO, grid->corner);
    grid->cells_per_unit = floorf(side) / glm_vec3_max(size);
    for (int axis = 0; axis < 3; axis++)
        grid->last_cell[axis] = fmaxf(ceilf(size[axis] * grid->cells_per_unit - 0.001f) - 1, 0);
}

// Tests the sphere around a cell.
static bool reaches(const light_grid *grid, gn_light *light, vec2 cone_cos_sin, const int cell[3]) {
    if (light->range == 0) return true;
    const float radius = 0.87f / grid->cells_per_unit;
    vec3 offset;
    for (int axis = 0; axis < 3; axis++)
        offset[axis] = grid->corner[axis] + ((float)cell[axis] + 0.5f) / grid->cells_per_unit -
                       light->position[axis];
    const float squared = glm_vec3_norm2(offset);
    if (squared > glm_pow2(light->range + radius)) return false;
    if (light->type != GN_SPOT) return true;
    const float along = glm_vec3_dot(offset, light->direction);
    const float across = sqrtf(fmaxf(squared - along * along, 0));
    return across * cone_cos_sin[0] - along * cone_cos_sin[1] <= radius;
}

static void list_cells(const light_grid *grid, gn_light *light, int index, GArray *entries) {
    const float reach = light->range > 0 ? light->range : INFINITY;
    vec2 cone_cos_sin = {cosf(light->cone), sinf(light->cone)};
    int low[3], high[3], side[3], cell[3];
    for (int axis = 0; axis < 3; axis++) {
        const float at = light->position[axis] - grid->corner[axis], last = grid->last_cell[axis];
        low[axis] = (int)glm_clamp((at - reach) * grid->cells_per_unit, 0, last);
        high[axis] = (int)glm_clamp((at + reach) * grid->cells_per_unit, 0, last);
        side[axis] = (int)last + 1;
    }
    for (cell[2] = low[2]; cell[2] <= high[2]; cell[2]++)
        for (cell[1] = low[1]; cell[1] <= high[1]; cell[1]++)
            for (cell[0] = low[0]; cell[0] <= high[0]; cell[0]++) {
                const entry found = {(cell[2] * side[1] + cell[1]) * side[0] + cell[0], index};
                if (reaches(grid, light, cone_cos_sin, cell)) g_array_append_val(entries, found);
            }
}

// The table starts with each cell's list, as start << COUNT_BITS | count. The lists follow.
static void upload_cells(light_grid *grid, const entry *entries, size_t entry_count) {
    size_t cell_count = 1;
    for (int axis = 0; axis < 3; axis++) cell_count *= (size_t)grid->last_cell[axis] + 1;
    int *table = g_new0(int, cell_count + entry_count);
    for (size_t i = 0; i < entry_count; i++) table[entries[i].cell]++;
    int start = (int)cell_count;
    for (size_t cell = 0; cell < cell_count; cell++) {
        const int count = table[cell];
        table[cell] = start << COUNT_BITS;
        start += count;
    }
    for (size_t i = 0; i < entry_count; i++) {
        const int list = table[entries[i].cell]++;
        table[(list >> COUNT_BITS) + list % (1 << COUNT_BITS)] = entries[i].light;
    }
    gl_table_upload(&grid->cells, UNIT_GRID, GL_TABLE_INT, table, cell_count + entry_count);
    g_free(table);
}

void light_grid_update(light_grid *grid, const light_set *set, int first) {
    const guint count = set->lights->len;
    if (grid->built_for->len == count &&
        memcmp(grid->built_for->data, set->packed->data, count * sizeof(packed_light)) == 0) {
        gl_texture_bind(UNIT_LIGHTS, grid->lights);
        gl_texture_bind(UNIT_GRID, grid->cells);
        return;
    }
    g_array_append_vals(g_array_set_size(grid->built_for, 0), set->packed->data, count);

    gn_light *lights = &g_array_index(set->lights, gn_light, 0);
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(entry));
    span_lights(grid, lights, (int)count);
    for (int i = first; i < (int)count; i++) list_cells(grid, &lights[i], i, entries);
    upload_cells(grid, (const entry *)entries->data, entries->len);
    gl_table_upload(&grid->lights, UNIT_LIGHTS, GL_TABLE_VEC4, set->packed->data, count * 3);
}
