// Properties of adjacency and silhouettes, over seeded random meshes of every topology.
#include "studio.h"

#include "base/keys.h"
#include "geometry/silhouette.h"

enum { SEEDS = 200, MOST_VERTICES = 24 };

typedef struct sample {
    gn_host host;
    uint64_t random;
    index_array indices;
    adjacency links;
    silhouette found;
} sample;

static uint32_t random_under(sample *mesh, int limit) {
    mesh->random = hash_mix(mesh->random, 1);
    return (uint32_t)(mesh->random % (uint64_t)limit);
}

static vec3 random_point(sample *mesh) {
    double xyz[3];
    for (int i = 0; i < 3; i++) xyz[i] = random_under(mesh, 1 << 30) / (double)(1 << 29) - 1;
    return (vec3){xyz[0], xyz[1], xyz[2]};
}

static void link_sample(sample *mesh) {
    mesh->found.indices = &mesh->indices;
    assert_true(gn_adjacency_build(&mesh->host, &mesh->indices, &mesh->links));
}

// Few vertices for so many triangles, so that edges are shared in every way.
static void make_random(sample *mesh, int seed) {
    *mesh = (sample){.random = (uint64_t)seed};
    int vertices = 3 + (int)random_under(mesh, MOST_VERTICES - 2);
    for (int i = 0; i < vertices; i++)
        assert_true(APPEND(&mesh->host, &mesh->found.points, random_point(mesh)));
    for (uint32_t tries = random_under(mesh, 80); tries > 0; tries--) {
        uint32_t corners[3];
        for (int k = 0; k < 3; k++) corners[k] = random_under(mesh, vertices);
        if (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0])
            continue;
        for (int k = 0; k < 3; k++) assert_true(APPEND(&mesh->host, &mesh->indices, corners[k]));
    }
    link_sample(mesh);
}

static void free_sample(sample *mesh) {
    gn_release(&mesh->host, mesh->indices.items);
    gn_adjacency_free(&mesh->host, &mesh->links);
    gn_silhouette_free(&mesh->host, &mesh->found);
}

static bool walks(const uint32_t *corners, uint32_t from, uint32_t to) {
    for (int k = 0; k < 3; k++)
        if (corners[k] == from && corners[(k + 1) % 3] == to) return true;
    return false;
}

static void every_side_of_every_triangle_is_listed_once(void **state) {
    for (int seed = 0; seed < SEEDS; seed++) {
        sample mesh;
        make_random(&mesh, seed);
        bool listed[MOST_VERTICES][MOST_VERTICES] = {{false}};
        int use = 0;
        for (int i = 0; i < mesh.links.edges.count; i++) {
            mesh_edge edge = mesh.links.edges.items[i];
            assert_true(edge.from < edge.to && !listed[edge.from][edge.to] && use < edge.end_use);
            listed[edge.from][edge.to] = true;
            for (int last = -1; use < edge.end_use; use++) {
                int code = mesh.links.uses.items[use];
                const uint32_t *corners = mesh.indices.items + code / 2 * 3;
                assert_true(code / 2 > last);
                assert_true(code % 2 ? walks(corners, edge.to, edge.from)
                                     : walks(corners, edge.from, edge.to));
                last = code / 2;
            }
        }
        assert_int_equal(use, mesh.indices.count);
        free_sample(&mesh);
    }
}

// Positive if, seen from above, the point is on the left of the line.
static double left_of(vec3 from, vec3 to, vec3 point) {
    return v3_cross(v3_sub(to, from), v3_sub(point, from)).z;
}

// Where the ray from the light through a point meets z = 0.
static vec3 cast_down(vec4 source, vec3 point) {
    vec3 ray = v3_step(v4_xyz(source), point, -source.w);
    return v3_step(point, ray, -point.z / ray.z);
}

static int triangles_over(const sample *mesh, vec4 source, vec3 point) {
    int count = 0;
    for (int i = 0; i < mesh->indices.count; i += 3) {
        int lefts = 0;
        for (int k = 0; k < 3; k++)
            lefts +=
                left_of(cast_down(source, mesh->found.points.items[mesh->indices.items[i + k]]),
                        cast_down(source,
                                  mesh->found.points.items[mesh->indices.items[i + (k + 1) % 3]]),
                        point) > 0;
        count += lefts % 3 == 0;
    }
    return count;
}

static int winding_round(const silhouette *found, vec4 source, vec3 point) {
    int winding = 0;
    for (int i = 0; i < found->edges.count; i++) {
        silhouette_edge edge = found->edges.items[i];
        vec3 from = cast_down(source, found->points.items[edge.from]),
             to = cast_down(source, found->points.items[edge.to]);
        bool rises = to.y > point.y;
        if ((from.y > point.y) != rises && (left_of(from, to, point) > 0) == rises)
            winding += rises ? edge.layers : -edge.layers;
    }
    return winding;
}

static void silhouettes_wind_once_for_each_triangle_met(void **state) {
    int most = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        sample mesh;
        make_random(&mesh, seed);
        vec4 source = v4_from(v3_add(random_point(&mesh), (vec3){0, 0, 4}), seed % 2);
        assert_true(gn_find_silhouette(&mesh.host, &mesh.links, source, 0, &mesh.found));
        for (int i = 0; i < 30; i++) {
            vec3 point = random_point(&mesh);
            int met = triangles_over(&mesh, source, point);
            assert_int_equal(winding_round(&mesh.found, source, point), met);
            most = int_max(most, met);
        }
        free_sample(&mesh);
    }
    assert_true(most > 5);
}

static void a_solid_has_one_loop_from_its_near_side(void **state) {
    const uint32_t octahedron[] = {0, 2, 4, 2, 1, 4, 1, 3, 4, 3, 0, 4,
                                   2, 0, 5, 1, 2, 5, 3, 1, 5, 0, 3, 5};
    const vec3 tips[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    sample mesh = {0};
    for (int i = 0; i < COUNT_OF(tips); i++)
        assert_true(APPEND(&mesh.host, &mesh.found.points, tips[i]));
    for (int i = 0; i < COUNT_OF(octahedron); i++)
        assert_true(APPEND(&mesh.host, &mesh.indices, octahedron[i]));
    link_sample(&mesh);
    assert_int_equal(mesh.links.edges.count, 12);
    for (int only_facing = -1; only_facing <= 1; only_facing++) {
        assert_true(gn_find_silhouette(&mesh.host, &mesh.links, (vec4){0, 0, 1, 0}, only_facing,
                                       &mesh.found));
        assert_int_equal(mesh.found.edges.count, 4);
        assert_int_equal(winding_round(&mesh.found, (vec4){0, 0, 1, 0}, (vec3){0.1, 0.2, 0}),
                         only_facing ? 1 : 2);
    }
    free_sample(&mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_side_of_every_triangle_is_listed_once),
        cmocka_unit_test(silhouettes_wind_once_for_each_triangle_met),
        cmocka_unit_test(a_solid_has_one_loop_from_its_near_side)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
