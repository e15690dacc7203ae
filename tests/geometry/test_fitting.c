// Cameras, faces and cascades, on seeded lights and views.
#include "geometry/cascades.h"
#include "random.h"
#include "shadow/maps/slide.h"
#include "unit.h"

static double inset_in_hull(const hull *solid, vec3 point) {
    double inset = HUGE_VAL;
    for (int i = 0; i < 6; i++) inset = lesser(inset, plane_at(solid->planes[i], point));
    return inset;
}

// At `eye`, looking along -z, with a near plane at 0.5 and a far one at 40.
static camera make_camera(vec3 eye, bool perspective, unsigned clip) {
    const double near_distance = 0.5, far_distance = 40, low = clip & GN_ZERO_TO_ONE ? 0 : -1;
    double near_z = (clip & GN_REVERSED_Z ? 1 : low) * (perspective ? near_distance : 1);
    double far_z = (clip & GN_REVERSED_Z ? low : 1) * (perspective ? far_distance : 1);
    double slope = (far_z - near_z) / (far_distance - near_distance),
           zoom = perspective ? 1.5 : 0.1;
    mat4 view = m4_translation((vec3){0, 0, 0});
    mat4 projection = {{{zoom, 0, 0, 0},
                        {0, zoom, 0, 0},
                        {0, 0, -slope, near_z - slope * near_distance},
                        {0, 0, -perspective, !perspective}}};
    float4 columns[2][4];
    m4_store_columns(&view, columns[0]);
    m4_store_columns(&projection, columns[1]);
    gn_frame frame = {.view = &columns[0]->x,
                      .projection = &columns[1]->x,
                      .clip = clip,
                      .origin = {eye.x, eye.y, eye.z}};
    camera made;
    assert_true(gn_camera_from_frame(&(gn_host){0}, &frame, &made));
    return made;
}

static void every_convention_gives_the_same_camera(void **state) {
    const vec3 eye = {3e6, 2, -7};
    for (unsigned i = 0; i < 16; i++) {
        camera view = make_camera(eye, i & 8, i & 7);
        assert_near(v3_distance(view.eye, eye), 0, 1e-6);
        assert_near(view.forward.z, -1, 1e-9);
        assert_near(view.near_distance, 0.5, 1e-5);
        assert_near(view.far_distance, 40, 1e-3);
        assert_near(gn_camera_nearness_at(&view, 0.5), 1, 1e-5);
        hull frustum = gn_camera_frustum(&view, 30);
        assert_near(inset_in_hull(&frustum, v3_add(eye, (vec3){0, 0, -29})), 1, 1e-4);
        assert_true(inset_in_hull(&frustum, v3_add(eye, (vec3){0, 11, -15})) < 0);
        camera stepped = make_camera(v3_add(eye, (vec3){0.2, 0, 0}), i & 8, i & 7);
        camera jumped = make_camera(v3_add(eye, (vec3){20, 0, 0}), i & 8, i & 7);
        assert_false(gn_camera_jumped(&view, &stepped, 10));
        assert_true(gn_camera_jumped(&view, &jumped, 10));
    }
}

static emitter random_light(dice *die) {
    emitter light = {.lamp = !one_in(die, 4), .range = HUGE_VAL, .cone = PI};
    light.direction = one_in(die, 5) ? (vec3){0, 0, -1} : v3_unit(random_around(die, 1));
    if (!light.lamp) return light;
    light.position = random_within(die, (vec3){-9, -9, -20}, (vec3){9, 9, 5});
    if (one_in(die, 2)) light.range = random_between(die, 5, 30);
    if (!one_in(die, 4)) light.cone = random_between(die, 0.05, PI);
    return light;
}

static bool is_lit(const emitter *light, vec3 point) {
    vec3 way = v3_sub(point, light->position);
    return !light->lamp || (v3_length(way) < light->range &&
                            v3_dot(v3_unit(way), light->direction) > cos(light->cone));
}

// Whether the face answers for a point, and where that is in its light space.
static bool on_face(const face *side, vec3 point, vec3 *at) {
    *at = m4_project(&side->to_light, point);
    return plane_at(side->to_light.row[3], point) > 0 &&
           box2_holds(side->limit, box2_point(at->x, at->y));
}

static bool nearly_holds(box2 area, vec3 at) {
    return box2_holds(box2_pad(area, 1e-6, 1e-6), box2_point(at.x, at.y));
}

static void one_face_holds_each_lit_point_and_its_bounds_agree(void **state) {
    const box3 everywhere = {{-99, -99, -99}, {99, 99, 99}};
    int seen = 0;
    for (int seed = 0; seed < 400; seed++) {
        dice die = {seed};
        emitter light = random_light(&die);
        camera view = make_camera(random_around(&die, 3), seed % 4, 0);
        hull frustum = gn_camera_frustum(&view, HUGE_VAL);
        face sides[MAX_FACES];
        face_reach reaches[MAX_FACES];
        int face_count = gn_face_count(&light);
        for (int i = 0; i < face_count; i++) {
            sides[i] = gn_face_make(&light, i, &view);
            reaches[i] = gn_face_reach(&sides[i], &view, &frustum, everywhere);
        }
        for (int n = 0; n < 200; n++) {
            vec3 centre = random_within(&die, (vec3){-12, -12, -35}, (vec3){12, 12, 5}), at;
            box3 bounds = box3_around(centre, v3_abs(random_around(&die, 6)));
            vec3 point = random_within(&die, bounds.min, bounds.max);
            if (!is_lit(&light, point)) continue;
            int holders = 0;
            for (int i = 0; i < face_count; i++) {
                if (!on_face(&sides[i], point, &at)) continue;
                holders++;
                box2 around = box2_pad(box2_point(at.x, at.y), 0.01, 0.01);
                assert_true(nearly_holds(face_footprint(&sides[i], bounds), at));
                assert_true(gn_face_highest(&sides[i], around, bounds) >= at.z - 1e-9);
                assert_true(gn_face_lowest(&sides[i], around, bounds) <= at.z + 1e-9);
                if (inset_in_hull(&frustum, point) <= 0) continue;
                assert_true(nearly_holds(reaches[i].area, at));
                assert_true(nearly_holds(reaches[i].screen, m4_project(&view.to_screen, point)));
                seen++;
            }
            assert_int_equal(holders, 1);
        }
    }
    assert_true(seen > 5000);
}

static void a_turned_box_has_a_tighter_footprint_that_holds_it(void **state) {
    double tight_widths = 0, loose_widths = 0;
    for (int seed = 0; seed < 4000; seed++) {
        dice die = {seed};
        emitter light = random_light(&die);
        camera view = make_camera(random_around(&die, 3), true, 0);
        face side = gn_face_make(&light, random_below(&die, gn_face_count(&light)), &view);
        mat4 to_world = {.row[3].w = 1};
        for (int i = 0; i < 3; i++)
            to_world.row[i] = v4_from(random_around(&die, 1), random_between(&die, -9, 9));
        box3 bounds = box3_around(random_around(&die, 2), v3_abs(random_around(&die, 2)));
        vec3 point = m4_project(&to_world, random_within(&die, bounds.min, bounds.max)), at;
        if (!is_lit(&light, point) || !on_face(&side, point, &at)) continue;
        box2 tight = gn_face_turned_footprint(&side, bounds, &to_world);
        box2 loose = face_footprint(&side, box3_transform(bounds, &to_world));
        assert_true(nearly_holds(tight, at));
        tight_widths += box2_size(tight).x / box2_size(loose).x;
        loose_widths++;
    }
    assert_true(loose_widths > 500 && tight_widths < 0.8 * loose_widths);
}

enum { DEMANDS = 200 };

// As a ground gives them: wider and sparser with depth.
static void random_demands(dice *die, demand demands[DEMANDS]) {
    double growth = random_between(die, 1, 1.2);
    for (int i = 0; i < DEMANDS; i++) {
        int bin = random_below(die, DEPTH_BINS);
        double distance = pow(growth, bin), pixels = one_in(die, 10) ? 0 : 500 / distance;
        box2 spot = box2_point(distance * random_between(die, -1, 1), distance);
        demands[i] = (demand){
            box2_pad(spot, distance / 50, distance / 50), {pixels, pixels / distance}, 0, bin};
    }
}

static void cascades_cover_everything_and_earn_their_cost(void **state) {
    const box2 everything = {{-80, -1}, {80, 80}};
    int split = 0;
    for (int seed = 0; seed < 200; seed++) {
        dice die = {seed};
        demand demands[DEMANDS];
        random_demands(&die, demands);
        int count = seed % 10 ? DEMANDS : seed / 10 % 3;
        fit_terms terms = {.texel_price = 1e-8,
                           .cascade_price = 2e5,
                           .point_share = 1.0 / DEMANDS,
                           .slack = 0.05,
                           .least_texels = 4096,
                           .most_cascades = 1};
        cascade_fit single = gn_fit_cascades(demands, count, everything, &terms);
        terms.most_cascades = 1 + seed % MAX_CASCADES;
        cascade_fit fit = gn_fit_cascades(demands, count, everything, &terms);
        assert_in_range(fit.count, 1, terms.most_cascades);
        assert_true(box2_holds(fit.boxes[fit.count - 1].area, everything));
        for (int i = 0; i < fit.count; i++) {
            vec2 texels = fit.boxes[i].texels;
            assert_true(box2_holds(everything, fit.boxes[i].area) &&
                        !box2_is_empty(fit.boxes[i].area));
            assert_true(texels.x > 0 && texels.y > 0 && isfinite(texels.x * texels.y));
        }
        assert_true(gn_fit_cost(&fit, demands, count, &terms) <=
                    1.01 * gn_fit_cost(&single, demands, count, &terms));
        split += fit.count > 1;
    }
    assert_true(split > 100);
}

static vec2 texel_at(const cascade *map, vec2 point) {
    box2 extent = cascade_extent(map);
    return (vec2){(point.x - extent.min.x) / box2_size(extent).x * map->slot.width,
                  (point.y - extent.min.y) / box2_size(extent).y * map->slot.height};
}

static void a_slid_map_keeps_its_texels(void **state) {
    for (int seed = 0; seed < 90; seed++) {
        dice die = {seed};
        int axes = 1 + seed % 3;
        vec3 middle = random_around(&die, 5), point = random_around(&die, 5);
        box2 goal = box2_pad(box2_point(middle.x, middle.y), 6.1, 4.3);
        const cascade before = {.area = {{-7, -3}, {4, 6}}, .apron = 0.2, .slot = {0, 0, 512, 304}};
        cascade map = before;
        map.area = gn_slid_area(&before, goal, axes);
        map.apron = random_between(&die, 0.1, 0.3);
        double needed = map.apron;
        gn_keep_grid(&map, &before, axes);
        assert_true(map.apron >= needed - 1e-12);
        assert_true(fabs(map.area.min.x + map.area.max.x - 2 * middle.x) < 0.04);
        assert_true(fabs(map.area.min.y + map.area.max.y - 2 * middle.y) < 0.04);
        vec2 was = texel_at(&before, (vec2){point.x, point.y}),
             now = texel_at(&map, (vec2){point.x, point.y});
        assert_int_equal(fabs(remainder(now.x - was.x, 1)) < 1e-9, (axes & SLIDE_X) != 0);
        assert_int_equal(fabs(remainder(now.y - was.y, 1)) < 1e-9, (axes & SLIDE_Y) != 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_convention_gives_the_same_camera),
        cmocka_unit_test(one_face_holds_each_lit_point_and_its_bounds_agree),
        cmocka_unit_test(a_turned_box_has_a_tighter_footprint_that_holds_it),
        cmocka_unit_test(cascades_cover_everything_and_earn_their_cost),
        cmocka_unit_test(a_slid_map_keeps_its_texels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
