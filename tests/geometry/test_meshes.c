// Welding, simplifying and bounds, on seeded meshes.
#include "geometry/simplify.h"
#include "mesh_laws.h"
#include "random.h"
#include "unit.h"

#include <string.h>

static gn_host host;

static void welding_keeps_every_triangle_and_no_twins(void **state) {
    enum { VERTICES = 120, CORNERS = 300, ROW = 7 }; // position, uv, and two floats of padding
    for (int seed = 0; seed < 50; seed++) {
        dice die = {seed};
        float rows[VERTICES][ROW];
        uint16_t indices[CORNERS];
        for (int i = 0; i < VERTICES * ROW; i++) // few values, with both zeros among them
            rows[i / ROW][i % ROW] = (float)random_below(&die, 2) * (one_in(&die, 4) ? -1.0f : 1);
        for (int i = 0; i < CORNERS; i++) indices[i] = (uint16_t)random_below(&die, VERTICES);
        int compared = seed % 2 ? 5 : 3;
        gn_mesh_desc desc = {.positions = {rows, GN_F32, sizeof *rows},
                             .vertex_count = VERTICES,
                             .indices = {indices, GN_U16},
                             .index_count = CORNERS,
                             .uvs = {seed % 2 ? rows[0] + 3 : NULL, GN_F32, sizeof *rows}};
        welded_mesh mesh;
        assert_true(gn_weld(&host, &desc, &mesh));
        assert_null(weld_problem(&mesh));
        for (int i = 0; i < VERTICES * ROW; i++) rows[i / ROW][i % ROW] += 0.0f;
        size_t bytes = compared * sizeof(float);
        int kept = 0;
        for (int i = 0; i < CORNERS; i += 3) {
            const void *a = rows[indices[i]], *b = rows[indices[i + 1]], *c = rows[indices[i + 2]];
            if (!memcmp(a, b, bytes) || !memcmp(b, c, bytes) || !memcmp(c, a, bytes)) continue;
            for (int k = 0; k < 3; k++)
                assert_memory_equal(welded_row(&mesh, mesh.indices.items[kept++]),
                                    rows[indices[i + k]], bytes);
        }
        assert_int_equal(kept, mesh.indices.count);
        for (int i = 0; i < mesh.vertex_count; i++)
            for (int k = 0; k < i; k++)
                assert_memory_not_equal(welded_row(&mesh, i), welded_row(&mesh, k), bytes);
        gn_welded_free(&host, &mesh);
    }
}

enum { GRID = 40 };
typedef vec3 surface_point(double u, double v, vec3 waves); // u and v run from 0 to 1

static vec3 on_hills(double u, double v, vec3 waves) {
    return (vec3){u, 0.05 * sin(waves.x * u + waves.z) * cos(waves.y * v), v};
}

static vec3 on_ring(double u, double v, vec3 waves) {
    double around = 2 * PI * fmod(u, 1), through = 2 * PI * fmod(v, 1), thickness = waves.x / 30;
    double radius = 1 + thickness * cos(through);
    return (vec3){radius * cos(around), thickness * sin(through), radius * sin(around)};
}

static welded_mesh weld_grid(surface_point *point, vec3 waves) {
    static const int steps[6][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    static float4 corners[6 * GRID * GRID];
    for (int i = 0; i < COUNT_OF(corners); i++) {
        int u = i / 6 % GRID + steps[i % 6][0], v = i / 6 / GRID + steps[i % 6][1];
        corners[i] = f4_from(point((double)u / GRID, (double)v / GRID, waves), 0);
    }
    welded_mesh mesh;
    assert_true(gn_weld(&host,
                        &(gn_mesh_desc){.positions = {corners, GN_F32, sizeof *corners},
                                        .vertex_count = COUNT_OF(corners)},
                        &mesh));
    return mesh;
}

static double distance_to_triangle(const welded_mesh *mesh, const uint32_t *corners, vec3 point) {
    vec3 at[3];
    for (int k = 0; k < 3; k++) at[k] = v3_sub(welded_position(mesh, corners[k]), point);
    vec3 normal = v3_unit(v3_cross(v3_sub(at[1], at[0]), v3_sub(at[2], at[0])));
    double nearest = HUGE_VAL;
    bool over = true;
    for (int k = 0; k < 3; k++) {
        vec3 edge = v3_sub(at[(k + 1) % 3], at[k]);
        over &= v3_dot(v3_cross(at[k], edge), normal) >= 0;
        double along = clamped(-v3_dot(at[k], edge) / v3_dot(edge, edge), 0, 1);
        nearest = lesser(nearest, v3_length(v3_step(at[k], edge, along)));
    }
    return over ? fabs(v3_dot(normal, at[0])) : nearest;
}

static double farthest_vertex(const welded_mesh *mesh, const index_array *indices) {
    double farthest = 0;
    for (int i = 0; i < mesh->vertex_count; i += 5) {
        double nearest = HUGE_VAL;
        for (int k = 0; k < indices->count && nearest > farthest; k += 3)
            nearest = lesser(
                nearest, distance_to_triangle(mesh, indices->items + k, welded_position(mesh, i)));
        farthest = greater(farthest, nearest);
    }
    return farthest;
}

// Edges that are walked both ways cancel, which leaves a hash of the border.
static uint64_t border_of(const index_array *indices) {
    uint64_t sum = 0;
    for (int i = 0; i < indices->count; i++) {
        uint64_t from = indices->items[i], to = indices->items[i % 3 == 2 ? i - 2 : i + 1];
        sum += hash_mix(from << 32, to) - hash_mix(to << 32, from);
    }
    return sum;
}

static void simplifying_keeps_borders_and_stays_near(void **state) {
    double worst = 0;
    for (int seed = 0; seed < 8; seed++) {
        dice die = {seed};
        welded_mesh mesh = weld_grid(seed % 2 ? on_ring : on_hills,
                                     random_within(&die, (vec3){0.3, 1, 0}, (vec3){9, 9, 9}));
        simplifier work;
        assert_true(gn_simplifier_start(&work, &host, &mesh));
        for (int step = 0; step < 4; step++) {
            double error = 0.001 * pow(3, step);
            assert_true(gn_simplify(&work, error));
            assert_int_equal(border_of(&work.indices), border_of(&mesh.indices));
            worst = greater(worst, farthest_vertex(&mesh, &work.indices) / error);
        }
        assert_true(work.indices.count < mesh.indices.count / 2);
        gn_simplifier_free(&work);
        gn_welded_free(&host, &mesh);
    }
    print_message("  the farthest vertex is %.2f times the error away\n", worst);
    assert_true(worst <= 2);
}

static void only_outward_solids_are_closed_at_every_level(void **state) {
    for (int kind = 0; kind < 3; kind++) { // a ring, one inside out, and hills
        welded_mesh mesh = weld_grid(kind < 2 ? on_ring : on_hills, (vec3){6, 4, 0});
        for (int i = 0; kind == 1 && i < mesh.vertex_count; i++) mesh.vertices[3 * i] *= -1;
        shape form;
        assert_true(gn_shape_build(&host, &mesh, &form));
        assert_null(shape_problem(&mesh, &form));
        assert_true(form.level_count > 1);
        for (int i = 0; i < form.level_count; i++) {
            assert_int_equal(form.levels[i].parts[kind ? PART_CLOSED : PART_OPEN].index_count, 0);
            assert_int_equal(gn_shape_level(&form, form.levels[i].error * 1.01), i);
        }
        gn_shape_free(&host, &form);
        gn_welded_free(&host, &mesh);
    }
}

enum { POSED_VERTICES = 30, BONES = 6 };

static vec3 posed_vertex(const welded_mesh *mesh, int index, const mat4 *bones,
                         float morph_weight) {
    const float *row = welded_row(mesh, index), *skin = row + mesh->skin_offset;
    vec3 morphed = v3_step(v3_from(row), v3_from(row + mesh->morph_offset), morph_weight),
         sum = {0};
    for (int k = 0; k < 4; k++)
        sum = v3_step(sum, m4_project(&bones[(int)skin[k]], morphed), skin[4 + k]);
    return sum;
}

static void bounds_hold_every_pose(void **state) {
    for (int seed = 0; seed < 100; seed++) {
        dice die = {seed};
        float4 positions[POSED_VERTICES], offsets[POSED_VERTICES];
        uint8_t joints[4 * POSED_VERTICES], weights[4 * POSED_VERTICES];
        for (int i = 0; i < 4 * POSED_VERTICES; i++) {
            positions[i / 4] = f4_from(random_around(&die, 1), 0);
            offsets[i / 4] = f4_from(random_around(&die, 1), 0);
            joints[i] = (uint8_t)random_below(&die, BONES);
            weights[i] = (uint8_t)(one_in(&die, 3) ? random_below(&die, 256) : 0);
        }
        gn_mesh_desc desc = {.positions = {positions, GN_F32, sizeof(float4)},
                             .vertex_count = POSED_VERTICES,
                             .joints.data = joints,
                             .weights = {weights, GN_U8},
                             .morphs = &(gn_stream){offsets, GN_F32, sizeof(float4)},
                             .morph_count = 1};
        welded_mesh mesh;
        shape form;
        assert_true(gn_weld(&host, &desc, &mesh));
        assert_true(gn_shape_build(&host, &mesh, &form));
        mat4 bones[BONES];
        float4 rows[BONES][4];
        for (int i = 0; i < BONES; i++) {
            for (int k = 0; k < 3; k++)
                bones[i].row[k] = v4_from(random_around(&die, 1), 20 * sin(seed + i * k));
            bones[i].row[3] = (vec4){0, 0, 0, 1};
            m4_store_rows(&bones[i], rows[i], 4);
        }
        float morph_weight = (float)random_between(&die, -3, 3);
        box3 bounds = gn_shape_posed_bounds(&form, &rows[0]->x, true, &morph_weight);
        for (int i = 0; i < mesh.vertex_count; i++)
            assert_true(box3_distance(bounds, posed_vertex(&mesh, i, bones, morph_weight)) < 1e-4);
        gn_shape_free(&host, &form);
        gn_welded_free(&host, &mesh);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(welding_keeps_every_triangle_and_no_twins),
        cmocka_unit_test(simplifying_keeps_borders_and_stays_near),
        cmocka_unit_test(only_outward_solids_are_closed_at_every_level),
        cmocka_unit_test(bounds_hold_every_pose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
